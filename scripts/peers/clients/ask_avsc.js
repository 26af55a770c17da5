// Answers the questions of peers.py with avsc.
const fs = require("fs");
const { Type } = require("avsc");

const lines = (file) => fs.readFileSync(file, "utf8").split("\n").slice(0, -1);

function load(path) {
  return Type.forSchema(JSON.parse(new TextDecoder().decode(fs.readFileSync(path))));
}

function read(readerPath, writerPath, records) {
  const reader = load(readerPath);
  const resolver = reader.createResolver(load(writerPath));
  for (const record of lines(records)) {
    reader.fromBuffer(Buffer.from(record, "hex"), resolver);
  }
}

for (const question of lines(0)) {
  const [verb, ...paths] = question.split("\t");
  try {
    ({ load, read })[verb](...paths);
    console.log("ok");
  } catch (failure) {
    console.log(String(failure).replace(/\s+/g, " "));
  }
}
