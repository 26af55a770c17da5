# The formatters and linters of Java, JavaScript and Lua. Those that Debian lacks are pinned, and
# installed under $(BUILD)/tools.

JAVA_FILES = $(shell find scripts src tests -name '*.java')
JAVASCRIPT_FILES = $(shell find scripts src tests -name node_modules -prune -o -name '*.js' -print)
JAVA_TOOLS := $(abspath $(BUILD))/tools/java
NODE_TOOLS := $(abspath $(BUILD))/tools/node
FORMAT_JAVA = java -jar $(JAVA_TOOLS)/google-java-format-*.jar
FORMAT_JAVASCRIPT = $(NODE_TOOLS)/node_modules/.bin/prettier --print-width 100 --log-level warn

$(JAVA_TOOLS)/installed: scripts/lint/pom.xml
	rm -rf $(@D) && mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && mvn -q -B dependency:copy-dependencies -DoutputDirectory=. && touch $@

$(NODE_TOOLS)/installed: scripts/lint/lint.mk
	npm install --silent --ignore-scripts --no-audit --prefix $(@D) \
		eslint@9.17.0 @eslint/js@9.17.0 globals@15.14.0 prettier@3.4.2 && touch $@

lint: lint-java lint-javascript lint-lua

lint-java: $(JAVA_TOOLS)/installed
	$(FORMAT_JAVA) --dry-run --set-exit-if-changed $(JAVA_FILES)
	scripts/quietly java -cp '$(JAVA_TOOLS)/*' com.puppycrawl.tools.checkstyle.Main \
		-c scripts/lint/checkstyle.xml $(JAVA_FILES)

lint-javascript: $(NODE_TOOLS)/installed
	$(FORMAT_JAVASCRIPT) --check $(JAVASCRIPT_FILES)
	NODE_PATH=$(NODE_TOOLS)/node_modules $(NODE_TOOLS)/node_modules/.bin/eslint \
		--config scripts/lint/eslint.config.js $(JAVASCRIPT_FILES)

$(BUILD)/tools/lua/bin/stylua:
	micromamba create -y -q -p $(abspath $(BUILD))/tools/lua -c conda-forge stylua=2.3.1 >/dev/null

lint-lua: $(BUILD)/tools/lua/bin/stylua
	$< --check --indent-type Spaces --indent-width 2 --column-width 100 tests/editors/*.lua
	luacheck --quiet --globals vim -- tests/editors/*.lua

format-java: $(JAVA_TOOLS)/installed
	$(FORMAT_JAVA) --replace $(JAVA_FILES)

format-javascript: $(NODE_TOOLS)/installed
	$(FORMAT_JAVASCRIPT) --write $(JAVASCRIPT_FILES)

.PHONY: lint-java lint-javascript lint-lua format-java format-javascript
