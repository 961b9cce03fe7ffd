// The same small project and the same talk about it, in two languages that a tokenizer counts very differently.

const english = {
  subjects: [
    "The warehouse",
    "A courier",
    "Our accountant",
    "The payment service",
    "Each branch",
    "The night shift",
    "Support",
  ],
  actions: [
    "checks the delivery address against the order",
    "rounds the refund to the nearest cent",
    "keeps a signed copy of every invoice",
    "reports damaged parcels to the supplier",
    "recalculates the discount for regular customers",
  ],
  conditions: [
    "before the goods leave the building",
    "unless the buyer has already cancelled",
    "whenever the exchange rate changes",
    "at the end of the working day",
    "if the total differs from the receipt",
    "as soon as the bank confirms the transfer",
  ],
  section: "Section",
  failure: "expected the refund to be 1080, but it was 1079",
  prompts: [
    "Why do the tests fail?",
    "Look at the rules for billing, and tell me where they disagree with the code.",
    "Now do the same for shipping.",
    "And for the ledger.",
    "Is there anything left to check?",
  ],
  answer: "I have read them, and this is what matters.",
};

const russian = {
  subjects: ["Склад", "Курьер", "Наш бухгалтер", "Платёжный сервис", "Каждый филиал", "Ночная смена", "Поддержка"],
  actions: [
    "сверяет адрес доставки с заказом",
    "округляет возврат до ближайшей копейки",
    "хранит подписанную копию каждого счёта",
    "сообщает поставщику о повреждённых посылках",
    "пересчитывает скидку для постоянных покупателей",
  ],
  conditions: [
    "до того как товар покинет здание",
    "если покупатель ещё не отказался",
    "при каждом изменении курса валют",
    "в конце рабочего дня",
    "когда итог расходится с чеком",
    "как только банк подтвердит перевод",
  ],
  section: "Раздел",
  failure: "ожидался возврат 1080, а получен 1079",
  prompts: [
    "Почему падают тесты?",
    "Посмотри правила выставления счетов и скажи, где они расходятся с кодом.",
    "Теперь то же самое для доставки.",
    "И для бухгалтерской книги.",
    "Осталось ли что-нибудь проверить?",
  ],
  answer: "Я всё прочитал, и вот что важно.",
};

export const LANGUAGES = { English: english, Russian: russian };

const range = (length) => Array.from({ length }, (_, n) => n);
const pick = (list, n) => list[n % list.length];

/** The lists' lengths share no factor, so 210 sentences in a row all differ. */
const sentence = ({ subjects, actions, conditions }, n) =>
  `${pick(subjects, n)} ${pick(actions, n)} ${pick(conditions, n)}.`;
export const paragraph = (language, from) =>
  range(4)
    .map((n) => sentence(language, from + n))
    .join(" ");

const document = (language, n) =>
  range(30 + ((n * 7) % 25))
    .map((part) => `## ${language.section} ${n}.${part}\n\n${paragraph(language, n * 31 + part * 4)}\n`)
    .join("\n");

const source = (language, n) =>
  range(40 + ((n * 11) % 35))
    .map(
      (part) =>
        `// ${sentence(language, n * 17 + part)}\nexport function rate${n}Of${part}(amount) {\n  return amount * ${part} + ${n};\n}\n`,
    )
    .join("\n");

/** Documents and source files take turns. */
export const pathOf = (n) => (n % 2 ? `rates${n}.js` : `rules${n}.md`);

/** `run.test.js` prints more than either client shows, with one failure in the middle. */
export function filesIn(language, count) {
  const passes = range(1200).map((n) => `ok ${n} - ${sentence(language, n)}`);
  const log = passes.toSpliced(600, 0, `FAIL ${sentence(language, 1)}\n  AssertionError: ${language.failure}\n`);
  return {
    ...Object.fromEntries(range(count).map((n) => [pathOf(n), (n % 2 ? source : document)(language, n)])),
    "run.test.js": `console.log(${JSON.stringify(log.join("\n"))});\nconsole.log("1200 passed, 1 failed");\nprocess.exitCode = 1;`,
  };
}
