// Starts `gametags lsp`. All that the extension knows of tags, the server tells it.
const { commands, window, workspace } = require('vscode');
const { LanguageClient } = require('vscode-languageclient/node');
const { execFile } = require('node:child_process');
const { promisify } = require('node:util');

/** @type {LanguageClient | undefined} */
let client;

/** Restarts wait for each other, so that there are never two servers. */
let restarted = Promise.resolve();

/**
 * @param {string} command
 * @param {unknown} cause
 */
async function reportMissing(command, cause) {
  const isAbsent = /** @type {NodeJS.ErrnoException} */ (cause).code === 'ENOENT';
  const problem = isAbsent ? 'was not found' : 'has no language server, which came with gametags 2.0';
  const message = `The command "${command}" ${problem}. Install gametags, or set gametags.path.`;
  if (await window.showErrorMessage(message, 'Open Settings')) {
    await commands.executeCommand('workbench.action.openSettings', 'gametags.path');
  }
}

/** @param {import('vscode').LogOutputChannel} outputChannel */
async function start(outputChannel) {
  const settings = workspace.getConfiguration('gametags');
  const command = settings.get('path', '') || 'gametags';
  const args = ['lsp', ...settings.get('arguments', [])];
  const options = { cwd: workspace.workspaceFolders?.[0].uri.fsPath };
  try {
    await promisify(execFile)(command, ['lsp', '--help'], options);
  } catch (cause) {
    void reportMissing(command, cause);
    return;
  }
  // A tag may be in any text file.
  const documentSelector = [{ scheme: 'file' }];
  client = new LanguageClient('gametags', { command, args, options }, { documentSelector, outputChannel });
  await client.start();
}

async function deactivate() {
  const old = client;
  client = undefined;
  if (old?.isRunning()) {
    await old.dispose();
  }
}

/** @param {import('vscode').ExtensionContext} context */
function activate(context) {
  const log = window.createOutputChannel('gametags', { log: true });
  const restart = () =>
    (restarted = restarted
      .then(deactivate)
      .then(() => start(log))
      .catch((error) => log.error(error)));
  context.subscriptions.push(
    log,
    commands.registerCommand('gametags.restart', restart),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('gametags') && restart()),
  );
  return restart();
}

module.exports = { activate, deactivate };
