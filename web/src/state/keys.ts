// What the address holds. Every value is text, as on a command line, and "" is the default.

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
  moves: /^\d{1,19}$/,
  show: /^(explain|growth)$/,
  view: /^(-?\d{1,19}(\.\d{1,3})?,){2}\d{1,4}(\.\d{1,9})?$/,
};

export type QuestionKey = (typeof QUESTION_KEYS)[number];
export type DisplayKey = keyof typeof DISPLAY_FORMS;
export type Key = QuestionKey | DisplayKey;

export type Question = Record<QuestionKey, string>;
export type Values = Partial<Record<Key, string>>;

export const KEYS = [...QUESTION_KEYS, ...Object.keys(DISPLAY_FORMS)] as readonly Key[];
