// Run by tests/site/test_static_files.py. Prints the syntax tree of each module that it is given.

import { readFileSync } from "node:fs";

import { parse } from "acorn";

const HASHED_IMPORT = /^(\.\.?\/.*)\.[0-9a-f]{12}\.js$/;

/** Leaves out what a build may change: places in the file, and the hash in an import's path. */
function withoutBuildDetails(key, value) {
  if (key === "start" || key === "end" || key === "raw") return undefined;
  return typeof value === "string" ? value.replace(HASHED_IMPORT, "$1.js") : value;
}

const trees = process.argv
  .slice(2)
  .map((path) => parse(readFileSync(path, "utf8"), { ecmaVersion: 2021, sourceType: "module" }));
console.log(JSON.stringify(trees, withoutBuildDetails));
