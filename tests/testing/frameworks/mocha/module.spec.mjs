import assert from "node:assert/strict";
import { describe, it } from "mocha";

describe("a module", () => it("is imported", () => assert.equal(typeof import.meta.url, "string")));
