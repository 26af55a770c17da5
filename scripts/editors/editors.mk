# The VS Code extension, and tests of `avrolint lsp` in real clients, which are pinned and installed
# under $(BUILD)/editors. The Makefile includes this.

EDITORS := $(abspath $(BUILD))/editors
EXTENSION := $(EDITORS)/avrolint-$(VERSION).vsix
NPM_INSTALL := npm install --silent --ignore-scripts --no-audit
CONDA_INSTALL := micromamba create -y -q -c conda-forge -p

$(EDITORS)/vsce/installed:
	$(NPM_INSTALL) --prefix $(@D) @vscode/vsce@2.32.0 cheerio@1.0.0-rc.12 && touch $@

release: $(EXTENSION)
$(EXTENSION): $(wildcard scripts/editors/vscode/*) $(EDITORS)/vsce/installed
	rm -rf $(EDITORS)/vscode && cp -R scripts/editors/vscode $(EDITORS)
	cd $(EDITORS)/vscode && npm pkg set version=$(VERSION) && $(NPM_INSTALL) --no-package-lock
	cd $(EDITORS)/vscode && $(abspath scripts/quietly) ../vsce/node_modules/.bin/vsce package \
		--allow-missing-repository --skip-license --out $@

$(EDITORS)/python/installed:
	$(PYTHON) -m venv $(@D) && $(@D)/bin/pip install -q pytest-lsp==1.0.1 && touch $@

$(EDITORS)/neovim/bin/nvim:
	$(CONDA_INSTALL) $(EDITORS)/neovim nvim=0.12.2 >/dev/null

$(EDITORS)/code-server/bin/code-server:
	$(CONDA_INSTALL) $(EDITORS)/code-server code-server=4.114.0 >/dev/null

check-editors: $(PROGRAM) $(EDITORS)/python/installed $(EDITORS)/neovim/bin/nvim
	PATH=$(EDITORS)/neovim/bin:$$PATH AVROLINT=$(abspath $(PROGRAM)) $(EDITORS)/python/bin/python -B \
		-m pytest -q -o asyncio_default_fixture_loop_scope=function \
		tests/editors/test_pytest_lsp.py tests/editors/test_neovim.py

# code-server is VS Code with its window in a browser.
check-peers: check-vscode
check-vscode: $(PROGRAM) $(EXTENSION) $(EDITORS)/code-server/bin/code-server
	PATH=$(EDITORS)/code-server/bin:$$PATH AVROLINT=$(abspath $(PROGRAM)) \
		AVROLINT_EXTENSION=$(EXTENSION) $(PYTEST) tests/editors/test_vscode.py

bench: bench-keystrokes
bench-keystrokes: $(PROGRAM)
	$(PYTHON) -B scripts/measure/keystrokes.py $(PROGRAM)

.PHONY: check-editors check-vscode bench-keystrokes
