const vscode = require("vscode");

exports.activate = () => {
  vscode.debug.registerDebugAdapterDescriptorFactory("debugpy", {
    createDebugAdapterDescriptor: ({ configuration: { connect } }) =>
      new vscode.DebugAdapterServer(connect.port, connect.host),
  });
};
