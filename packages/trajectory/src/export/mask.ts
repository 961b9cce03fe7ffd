import { maskField, stringifyFields } from "@se/store/plumbing";

/** Masks each string as the text that it is, under its name. A number that is a password becomes a mask too. */
export function maskAll<Data>(data: Data): { data: Data; masked: number } {
  let masked = 0;
  const text = stringifyFields(data, (value, name) => {
    const safe = maskField(`${value}`, name);
    if (safe === `${value}`) return value;
    masked++;
    return safe;
  });
  return { data: JSON.parse(text), masked };
}
