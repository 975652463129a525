// Node's own reporter, but in CI a test that is skipped or left to do fails the run.
import { Readable } from "node:stream";
import { spec } from "node:test/reporters";

/** @typedef {{ type: string, data: { name?: string, skip?: unknown, todo?: unknown } }} TestEvent */

/** @param {AsyncIterable<TestEvent>} events */
async function* refuseSkips(events) {
  for await (const event of events) {
    if (process.env.CI && (event.data.skip || event.data.todo)) {
      console.error(`failed, since CI skips no test: ${event.data.name}`);
      process.exitCode = 1;
    }
    yield event;
  }
}

/** @param {AsyncIterable<TestEvent>} events */
export default async function* report(events) {
  yield* Readable.from(refuseSkips(events)).pipe(new spec());
}
