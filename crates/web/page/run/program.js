// A program as a set of files, and its form in a link.

/** @import { Bytes } from "../wasm.js" */
import { fromFragment, toFragment } from "../link.js";
import { fromBinaryString, toBinaryString } from "../storage.js";
import { Refusal } from "../wasm.js";
import { say } from "../words.js";

/**
 * A source is text. Any other file keeps its exact bytes until it is edited.
 * @typedef {{name: string, text: string, bytes?: undefined} | {name: string, text?: undefined, bytes: Bytes}} ProgramFile
 */
/** @typedef {{files: ProgramFile[], dialect: string}} Program */

const FLAG = "program";
const DIALECTS = ["auto", "turbo-c", "winbgim"];

/** Whether a file is compiled by itself. @param {{name: string}} file */
export const isUnit = ({ name }) => /\.(c|cpp|cc|cxx|c\+\+)$/i.test(name);
/** @param {{name: string}} file */
export const isSource = (file) => isUnit(file) || /\.(h|hpp|hh|hxx)$/i.test(file.name);
/** @param {ProgramFile} file */
export const hasMain = ({ text }) => /\b(Win)?main\s*\(/i.test(text ?? "");
/** @param {string} name */
export const isGoodName = (name) => /^[^\\/:\n]+$/.test(name);
/** @type {(file: ProgramFile) => Bytes} */
export const bytesOf = (file) => file.bytes ?? new TextEncoder().encode(file.text);

/** As under DOS, letter case does not count. @type {(program: Program, name: string) => ProgramFile | undefined} */
export function fileNamed({ files }, name) {
  return files.find((file) => file.name.toUpperCase() === name.toUpperCase());
}

/** The file that is shown first, and that names the program. @param {Program} program */
export function mainFile({ files }) {
  return files.find((file) => isUnit(file) && hasMain(file)) ?? files.find(isUnit) ?? files[0];
}

/** @type {(one: ProgramFile, other: ProgramFile | undefined) => boolean} */
export function isSameFile({ name, text, bytes }, other) {
  if (name !== other?.name || text !== other.text) return false;
  const others = other.bytes;
  return bytes?.length === others?.length && (bytes ?? []).every((own, at) => own === others?.[at]);
}

/** @type {(one: Program, other: Program) => boolean} */
export function isSame(one, other) {
  if (one.dialect !== other.dialect || one.files.length !== other.files.length) return false;
  return one.files.every((file) => isSameFile(file, fileNamed(other, file.name)));
}

/** @param {Program} program */
export function toLink({ files, dialect }) {
  const packed = files.map(({ name, text, bytes }) =>
    bytes ? { name, base64: btoa(toBinaryString(bytes)) } : { name, text },
  );
  const json = new TextEncoder().encode(JSON.stringify({ files: packed, dialect }));
  return toFragment({ flag: FLAG, name: null, encoding: null }, json);
}

/** @type {(fragment: string) => Promise<Program>} */
export async function fromLink(fragment) {
  const { bytes } = await fromFragment(fragment);
  try {
    const { files, dialect } = JSON.parse(new TextDecoder().decode(bytes));
    /** @type {Program} */
    const program = {
      files: files.map(unpackFile),
      dialect: DIALECTS.includes(dialect) ? dialect : "auto",
    };
    const names = new Set(program.files.map(({ name }) => name.toUpperCase()));
    if (names.size > 0 && names.size === files.length) return program;
  } catch {
    // Whatever is wrong with it, the advice is the same.
  }
  throw new Refusal(say("linkDamaged"));
}

/** @type {(packed: {name: unknown, text: unknown, base64: string}) => ProgramFile} */
function unpackFile({ name, text, base64 }) {
  if (typeof name !== "string" || !isGoodName(name)) throw new TypeError("no file's name");
  if (typeof text === "string") return { name, text: text.replace(/\r\n?/g, "\n") };
  return { name, bytes: fromBinaryString(atob(base64)) };
}
