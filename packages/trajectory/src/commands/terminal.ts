/** A run's text can hold terminal controls. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, "\uFFFD");

export const warn = (text: string): void => console.error(printable(text));

export const print = (json: boolean | undefined, data: unknown, text: string): void =>
  console.log(json ? JSON.stringify(data, null, 2) : printable(text));

export const grouped = (value: number): string => value.toLocaleString("en-US");

export const dollars = (value: number): string => `$${value.toFixed(6).replace(/0{1,4}$/, "")}`;
