const test = require("node:test");

test("leaves a rejection behind", () => void Promise.reject(new Error("late")));
test("is not blamed for it", () => new Promise((resolve) => setTimeout(resolve, 20)));
