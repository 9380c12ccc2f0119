// The command line that asks what the page shows.

import type { Question } from "./keys.ts";

const OPTIONS = ["piece", "board", "wrap", "base", "wall", "method", "block"] as const;

/** `name` is the subcommand, and `more` holds any options beyond the question's. */
export function commandLine(
  name: string,
  ends: string[],
  question: Question,
  more: string[] = [],
): string {
  const options = OPTIONS.flatMap((key) => {
    const value = optionValue(question, key);
    return value ? [`--${key}`, value] : [];
  });
  return ["leapers", name, ...ends, ...options, ...more].map(quoted).join(" ");
}

function optionValue(question: Question, key: (typeof OPTIONS)[number]): string {
  const value = question[key];
  // The command would take a file named `8` for a size, and one named `-a.txt` for an option.
  if (key === "board" && question.grid) return /^[^-].*\./s.test(value) ? value : `./${value}`;
  // Only a grid has walls, and a blank can be one.
  if (key === "wall") return question.grid && value;
  return value.trim();
}

/** One word for a POSIX shell. A control character could act on the terminal it is pasted into. */
function quoted(word: string): string {
  if (/^[\w,.:+/-]+$/.test(word)) return word;
  return `'${word.replaceAll(/\p{C}/gu, " ").replaceAll("'", String.raw`'\''`)}'`;
}
