// What the state holds. Every value is text, as on a command line, and "" is the default.

/** These have the names of the command's options, and the library judges them. */
export const QUESTION_KEYS = [
  "piece",
  "board",
  "wrap",
  "base",
  "wall",
  "method",
  "from",
  "to",
  "block",
  "grid",
] as const;

/** These say how the answer is shown. Each comes with the form of its value. */
export const DISPLAY_FORMS = {
  route: /^[1-9]\d{0,8}$/,
  map: /^to$/,
  moves: /^\d{1,19}$/,
  show: /^(explain|growth)$/,
  view: /^(-?\d{1,19}(\.\d{1,3})?,){2}\d{1,9}(\.\d{1,9})?(x\d{1,9}(\.\d{1,9})?)?$/,
};

export type QuestionKey = (typeof QUESTION_KEYS)[number];
export type AddressKey = QuestionKey | keyof typeof DISPLAY_FORMS;

/** `held` is a view that stays still under an edit. The user did not choose it, so no link has it. */
export type Key = AddressKey | "held";

export type Question = Record<QuestionKey, string>;
export type Values = Partial<Record<Key, string>>;

export const ADDRESS_KEYS = [...QUESTION_KEYS, ...Object.keys(DISPLAY_FORMS)] as AddressKey[];
export const KEYS: readonly Key[] = [...ADDRESS_KEYS, "held"];

/** The values that let the view fit the question again. */
export const FITTED_VIEW: Values = { view: "", held: "" };

export function isSameQuestion(a: Question, b: Question): boolean {
  return QUESTION_KEYS.every((key) => a[key] === b[key]);
}
