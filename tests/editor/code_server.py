"""A real VS Code, served on loopback, with the extension installed from its .vsix."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
TOOLS = ROOT / ".tools"
VSIX = ROOT / "vscode-extension" / "glassjs.vsix"
VSCE = ROOT / "vscode-extension" / "node_modules/.bin/vsce"

SETTINGS = {
    "chat.disableAIFeatures": True,
    "debug.internalConsoleOptions": "neverOpen",
    "debug.toolBarLocation": "commandCenter",
    "editor.cursorBlinking": "solid",
    "editor.fontFamily": "DejaVu Sans Mono",
    "editor.fontSize": 13,
    "editor.minimap.enabled": False,
    "editor.quickSuggestions": {"other": "off"},
    "editor.stickyScroll.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "remote.autoForwardPorts": False,
    "telemetry.telemetryLevel": "off",  # built-in extensions do not heed --disable-telemetry
    "typescript.disableAutomaticTypeAcquisition": True,
    "typescript.tsserver.useSyntaxServer": "never",
    "window.autoDetectColorScheme": True,
    "workbench.enableExperiments": False,
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
    "workbench.welcomePage.walkthroughs.openOnInstall": False,
}


def path_without_glassjs():
    folders = os.environ["PATH"].split(os.pathsep)
    return os.pathsep.join(folder for folder in folders if not Path(folder, "glassjs-lsp").exists())


class CodeServer:
    def __init__(self, scratch):
        self.scratch = scratch
        home = TOOLS / "code-server"
        self.command = [
            *(home / "bin/node", home / "share/code-server/out/node/entry.js"),
            *("--user-data-dir", scratch / "user", "--extensions-dir", scratch / "extensions"),
        ]
        self.environment = os.environ | {
            "PATH": path_without_glassjs(),
            "EXTENSIONS_GALLERY": "{}",
            "XDG_CONFIG_HOME": str(scratch / "config"),
            "XDG_DATA_HOME": str(scratch / "data"),
        }
        settings = scratch / "user/User/settings.json"
        settings.parent.mkdir(parents=True)
        settings.write_text(json.dumps(SETTINGS))
        # The extension's pip should go on seeing the user's configuration.
        (scratch / "config").mkdir()
        (scratch / "config/pip").symlink_to(Path(os.environ.get("XDG_CONFIG_HOME", Path.home() / ".config"), "pip"))

    def install_extensions(self):
        stand_in = self.scratch / "python-debugger.vsix"
        package = [VSCE, "package", "--no-dependencies", "--allow-missing-repository", "--skip-license", "-o", stand_in]
        subprocess.run(package, cwd=Path(__file__).with_name("python_debugger"), check=True)
        install = [*self.command, "--install-extension", VSIX, "--install-extension", stand_in]
        subprocess.run(install, env=self.environment, check=True)

    def __enter__(self):
        options = "--bind-addr 127.0.0.1:0 --auth none --disable-telemetry --disable-update-check"
        options += " --disable-workspace-trust --disable-proxy"
        self.process = subprocess.Popen(
            [*self.command, *options.split()],
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        for line in self.process.stdout:
            if address := re.search(r"http://127\.0\.0\.1:\d+", line):
                self.address = address[0]
                break
        else:
            raise RuntimeError("code-server ended before it listened")
        with (self.scratch / "code-server.log").open("w") as log:
            self.drain = subprocess.Popen(["cat"], stdin=self.process.stdout, stdout=log)
        return self

    def __exit__(self, *exception):
        os.killpg(self.process.pid, signal.SIGKILL)
        self.drain.kill()
        self.drain.wait()
        self.process.wait()
        self.process.stdout.close()
