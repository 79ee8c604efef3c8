// node:v8. Of it there is only the serializer, with which tools such as jest keep their caches.
"use strict";

const { deserialize, serialize } = require("binding/v8");

module.exports = { deserialize, serialize };
