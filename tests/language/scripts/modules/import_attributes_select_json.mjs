// `with { type: "json" }` imports a JSON file as a default export.
import settings from "../../imported/settings.json" with { type: "json" };
console.log(settings); // expect: { answer: 42 }
