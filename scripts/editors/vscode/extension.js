// Starts `avrolint lsp` for Avro files, whichever language another extension takes them for.
"use strict";

const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

let client;

exports.activate = () => {
  const command = workspace.getConfiguration("avrolint").get("path");
  const documentSelector = [{ scheme: "file", pattern: "**/*.{avsc,avdl,avpr}" }];
  client = new LanguageClient("avrolint", { command, args: ["lsp"] }, { documentSelector });
  return client.start();
};

exports.deactivate = () => client?.stop();
