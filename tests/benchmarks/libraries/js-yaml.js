const yaml = require("js-yaml");

exports.work = () => {
  const services = Array.from({ length: 150 }, (_, index) => ({
    name: `service-${index}`,
    ports: [8000 + index, "9000/udp"],
    environment: { DEBUG: index % 2 === 0, NOTE: "two\nlines: here", RATIO: index / 8 },
  }));
  return JSON.stringify(yaml.load(yaml.dump({ services })));
};
