// The part of the address after `#`, such as `piece=zebra&board=8&from=a1&to=h8`.
// URLSearchParams would read the plus of a union as a blank, and would hide a broken escape.

import { ADDRESS_KEYS, DISPLAY_FORMS, type Key, type Values } from "./keys.ts";

/** The characters of a damaged part that a message repeats. */
const QUOTED_LENGTH = 40;

export interface Address {
  values: Values;
  /** The parts that could not be read, each with the reason. */
  damage: string[];
}

export function readAddress(hash: string): Address {
  const address: Address = { values: {}, damage: [] };
  for (const part of hash.replace(/^#/, "").split("&").filter(Boolean)) {
    const reason = readPart(part, address.values);
    const shown = part.length > QUOTED_LENGTH ? `${part.slice(0, QUOTED_LENGTH)}…` : part;
    if (reason) address.damage.push(`“${shown}” ${reason}`);
  }
  return address;
}

export function writeAddress(values: Values): string {
  const parts = ADDRESS_KEYS.flatMap((key) =>
    values[key] ? [`${key}=${encode(values[key])}`] : [],
  );
  // An empty address would open the first example instead.
  return `#${parts.join("&") || "piece="}`;
}

/** Adds one `key=value` to `values`, or says why it cannot. */
function readPart(part: string, values: Values): string | undefined {
  const key = ADDRESS_KEYS.find((known) => part.startsWith(`${known}=`));
  if (!key) return "is no setting of this page";
  let value: string;
  try {
    value = decodeURIComponent(part.slice(key.length + 1));
  } catch {
    return "has a broken % escape";
  }
  const forms: Partial<Record<Key, RegExp>> = DISPLAY_FORMS;
  if (value && forms[key]?.test(value) === false) return "has a value of the wrong form";
  if (key in values && key !== "block") return "repeats a setting";
  values[key] = values[key] ? `${values[key]} ${value}` : value;
  return undefined;
}

/** Leaves commas, pluses and colons readable. */
function encode(value: string): string {
  return encodeURIComponent(value.toWellFormed()).replaceAll(/%2C|%2B|%3A/g, decodeURIComponent);
}
