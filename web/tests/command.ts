// The built page, and the command that its answers are compared with.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE_FILE = join(ROOT, "dist/leapers.html");
export const PAGE = pathToFileURL(PAGE_FILE).href;

/** What the command prints for these arguments, when it is run in the folder `examples`. */
export function leapers(...args: string[]): string {
  return leapersReading("", ...args);
}

/** The same, with a text as standard input. Status 1 is an answer too: that there is no route. */
export function leapersReading(input: string, ...args: string[]): string {
  const command = process.env.LEAPERS ?? join(ROOT, "target/debug/leapers");
  const options = { input, cwd: join(ROOT, "examples"), encoding: "utf8", stdio: "pipe" } as const;
  try {
    return execFileSync(command, args, options).trim();
  } catch (error) {
    const { status, stdout } = error as { status: number; stdout: string };
    if (status === 1) return stdout.trim();
    throw error;
  }
}

/** The words that a shell finds in a command line. */
export function wordsOf(line: string): string[] {
  return execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })
    .trimEnd()
    .split("\n");
}

/** The page's headline for the answer that a `leapers distance` command line prints. */
export function headlineOf(line: string): string {
  const distance = leapers(...wordsOf(line).slice(1));
  return { "-1": "No route", "1": "1 move" }[distance] ?? `${distance} moves`;
}

/** A browser's file: the one that the variable names, or else the first on the path. */
export function program(variable: string, ...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const file = process.env[variable] ?? onPath.find(existsSync);
  if (!file) throw new Error(`put ${names[0]} on the path, or its file in ${variable}`);
  return file;
}
