// Tells a value with no quotes that is a program's expression, or part of a sentence, from one that is a secret.
import { type Assignment, fillsLine } from "./assignments.ts";
import { isPhrase, piecesOf, wordsOf } from "./not-secrets.ts";
import { isEnvironment, isInConnectionString, isInQuery } from "./values.ts";

const TYPE =
  /^(?:str|string|text|bytes?|bool|boolean|u?int\d*|integer|number|any|unknown|never|object|void|[ui]\d+|\w+array)$/i;
/** The name of a variable that holds a secret nearly always has one of these words, and a random key has none. */
const NAME_WORDS = [
  ...["token", "key", "secret", "password", "credential", "credentials", "hash", "auth", "oauth", "jwt"],
  ...["value", "string", "encoded", "decoded", "encrypted", "decrypted", "digest", "config", "default", "stored"],
];
/** A word of this length is in no random text by chance. */
const SURE_LETTERS = 5;
/** A shorter name may be an abbreviation such as `pwd` or `cfg`, though it does not read as language. */
const RANDOM_LETTERS = 12;
/** A description of a parameter, a sentence about an option and an expression of several words have one of these. */
const JOINING_WORDS = [
  ...["the", "a", "an", "to", "for", "of", "in", "and", "flag"],
  ...["if", "or", "not", "new", "async", "await"],
];

/** Operators, then a name or a chain of them such as `config?.db.password`, then whatever follows. */
const OPERAND = /^([!&*@:$([\]{<+~-]*)([A-Za-z_][\w$]*(?:(?:[?!]?\.|::|->)[\w$#]+)*)(.*)$/;

function isNamedLikeSecret(identifier: string): boolean {
  const isLanguage = wordsOf(identifier).length > 0;
  return piecesOf(identifier).some((word) => NAME_WORDS.includes(word) && (word.length >= SURE_LETTERS || isLanguage));
}

const isRandom = (identifier: string): boolean =>
  identifier.length > RANDOM_LETTERS && wordsOf(identifier).length === 0 && !isNamedLikeSecret(identifier);

/** People put digits in their passwords, above all at the end, and seldom in their variables. */
function isMadeUp(identifier: string): boolean {
  if (/\d$/.test(identifier) || isRandom(identifier)) return true;
  return /\d/.test(identifier) && !isNamedLikeSecret(identifier) && !isPhrase(identifier);
}

/** `SecretStr` and `CancellationToken` are types, but `SuperSecret` is a password. */
const isTypeName = (identifier: string): boolean =>
  /^[A-Z][^_]*$/.test(identifier) && isNamedLikeSecret(identifier) && !/(?:Secret|Password)$/.test(identifier);

/** For a line that holds nothing but the assignment. */
function isLineOfProgram({ name, lead, above, sign }: Assignment): boolean {
  const isLastOfList = /[,({]\s*$/.test(above);
  if (isLastOfList || /:=|=>|: ?\w+ =/.test(sign)) return true;
  const isInIniSection = /^\[[\w "-]+\]\s*$/m.test(above);
  if (!sign.includes(" =") || isInIniSection) return false;
  // Programs indent their statements, and settings at most by one tab.
  return /(?: {2}|\t\t)$/.test(lead) || (name.includes(".") && lead.endsWith("\t")) || /^(?:self|this)\./.test(name);
}

/** Whether what stands around the assignment is a program's punctuation or the rest of a sentence. */
function isInProgram(assignment: Assignment): boolean {
  const { lead, sign, rest } = assignment;
  if (fillsLine(assignment)) return isLineOfProgram(assignment);
  if (sign === " ") return rest.split(" ", 3).some((word) => JOINING_WORDS.includes(word));
  if (/\b(?:const|let|var) $/.test(lead)) return true;
  // An item of a list, as in `- admin password = x`.
  if (/^- [\w ]+$/.test(lead) && !/\S/.test(rest)) return false;
  // Logs write `user=app, password=x` with no bracket before it, and `{User:app Password:x}` with no comma.
  if ((sign === "=" && /^[^([{]*[\w:],? $/.test(lead)) || (sign === ":" && /:\S+ $/.test(lead))) return false;
  if (/^(?:[,;)\]}]| +[=|&?*+<{])/.test(rest) || /[({,] ?$/.test(lead)) return true;
  const sentenceGoesOn = /^ +\w+(?![\w=:])/.test(rest);
  return sign === ": " ? sentenceGoesOn : sign !== "=";
}

function isVariable(identifier: string, assignment: Assignment): boolean {
  const { sign, rest } = assignment;
  if (TYPE.test(identifier) || JOINING_WORDS.includes(identifier)) return true;
  const links = identifier.split(/[^\w$]+/);
  const isNamed = isNamedLikeSecret(identifier);
  if (links.length > 1) return (isNamed || isInProgram(assignment)) && !links.some(isRandom);
  // A type parameter, or what a minifier left of a name.
  if (identifier.length <= 2 && isInProgram(assignment)) return true;
  if (isMadeUp(identifier)) return isNamed && sign.endsWith(" ") && /^[,;)]/.test(rest);
  if (isInProgram(assignment)) return true;
  // Alone on its line, it may be a statement of Python or a field of a class.
  return sign.includes(" =") ? isNamed && identifier !== "secret" : sign.includes(":") && isTypeName(identifier);
}

/** One that starts as `hunter2 for the shop` does has a password in it all the same. */
function isSentence(assignment: Assignment): boolean {
  const words = assignment.value.toLowerCase().split(" ");
  if (/[a-z]\d+!?$/.test(words[0] ?? "") && !TYPE.test(words[0] ?? "")) return false;
  const subject = piecesOf(assignment.name).at(-1);
  return words.some((word) => JOINING_WORDS.includes(word) || word === subject || TYPE.test(word));
}

/** A password can have a bracket too, but it seldom ends with one, and nothing follows it. */
const isCallOrIndex = (tail: string, rest: string): boolean =>
  /^(?:\?\.|!)?[([{<]/.test(tail) && (/[()[\]{}>]$|[)\]]\./.test(tail) || /\S/.test(rest));

/** A list, a pattern, a negation, or the number of a constant. */
const isOtherLiteral = ({ value, sign }: Assignment): boolean =>
  /^[([{/\\!]/.test(value) || (/^\d{3}$/.test(value) && sign.includes(" ="));

/** `NAME=value` is code only as a keyword argument, or where the value is plainly a call. */
function isCodeInCapitals({ value, rest }: Assignment): boolean {
  const [, operators, identifier, tail = ""] = OPERAND.exec(value) ?? [];
  if (!identifier || operators) return false;
  if (isCallOrIndex(tail, rest)) return /["'.]|\(\)?$/.test(value) || /\S/.test(rest);
  return !tail && /^[,)]/.test(rest) && !isMadeUp(identifier);
}

export function isCode(assignment: Assignment): boolean {
  const { value, rest } = assignment;
  if (isEnvironment(assignment)) return isCodeInCapitals(assignment);
  const [, operators = "", identifier, tail = ""] = OPERAND.exec(value) ?? [];
  if (isInQuery(assignment)) return false;
  if (isCallOrIndex(tail, rest)) return true;
  if (isInConnectionString(assignment)) return false;
  if (value.includes(" ")) return isSentence(assignment) || isInProgram(assignment);
  if (!identifier) return isOtherLiteral(assignment);
  if (/[([{]/.test(operators) && /[,:)\]}]/.test(tail + rest)) return true;
  if (operators && !tail) return !isMadeUp(identifier);
  const isOperation = /^(?:[?!]$|&&|[=!]=|[,;:)\]}*+?|])/.test(tail) && isInProgram(assignment);
  return (!tail || isOperation) && isVariable(identifier, assignment);
}
