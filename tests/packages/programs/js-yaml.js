const yaml = require("js-yaml");

const service = (n) => `  service-${n}:
    <<: *defaults
    image: "registry/app:${n}.${n % 7}"   # pinned
    ports: [${8000 + n}, 0x${(n * 31).toString(16)}, ${n / 8}]
    released: 2020-${String(1 + (n % 12)).padStart(2, "0")}-15T10:20:30Z
    flags: {debug: ${n % 2 === 0}, ratio: ${n % 5 ? "1e3" : ".inf"}, owner: ~}
    command: >
      run --name 'é${n}😀'
      --verbose
    script: |-
      echo "${n}"
        indented: line
    ? complex key ${n}
    : - "tab\\t\\u263A"
      - 'it''s'
`;
const text = `defaults: &defaults\n  restart: always\n  retries: 3\nservices:\n${Array.from({ length: 120 }, (_, n) => service(n)).join("")}`;
const loaded = yaml.load(text, { schema: yaml.YAML11_SCHEMA });
console.log(JSON.stringify(loaded));

const dumped = yaml.dump(loaded, { lineWidth: 40 });
console.log(dumped);
console.log(JSON.stringify(yaml.loadAll(`${dumped}---\n- second\n`)));

for (const broken of ["a: [1, 2", "a: 1\n  b: 2", "a: 1\na: 2", "*missing"]) {
  try {
    yaml.load(broken);
  } catch (error) {
    console.log(error.message);
  }
}
