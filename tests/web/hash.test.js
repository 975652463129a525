import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { project } from "./programs.js";

test("the pinned hash holds in WebAssembly", () => {
  const output = execFileSync(process.execPath, [`${project}build/wasm/bin/pinned-hash.cjs`], { encoding: "utf8" });
  assert.match(output, /rules 3: \w+ as pinned/);
});
