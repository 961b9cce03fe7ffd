// A log with an address that a user's filter removes, far from the ends that a client shows of it.
export const ADDRESS = "dana@example.org";
export const REDACT = `(text) => text.replaceAll("${ADDRESS}", "[address]")`;

/** Prints about 100 KB in steps, with a warning that names the address before each of the lines in `at`. */
export const mailer = (at, exitCode = 0) => `
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  (async () => {
    for (let i = 0; i < 2400; i++) {
      if (${JSON.stringify(at)}.includes(i)) console.log("FAIL sends letter " + i + "\\n  Error: " + "${ADDRESS}" + " bounced\\n");
      console.log("ok " + i + " - posts letter number " + i + " to the list");
      if (i % 300 === 0) await pause(30);
    }
    console.log("2400 passed, ${at.length} failed");
    await pause(700);
    process.exitCode = ${exitCode};
  })();`;
