import { createInterface } from "node:readline";

// serve answers the calls of package child, and exits when they end.
export async function serve(methods) {
  console.log = console.info = console.error; // standard output is for answers
  for await (const line of createInterface({ input: process.stdin })) {
    const { method, argument } = JSON.parse(line);
    const result = await methods[method](argument);
    process.stdout.write(JSON.stringify(result ?? {}) + "\n");
  }
  process.exit();
}
