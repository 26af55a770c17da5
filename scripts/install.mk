# Installation and packages. The Makefile includes this.

BINDIR ?= $(PREFIX)/bin
DATADIR ?= $(PREFIX)/share
MANDIR ?= $(DATADIR)/man
BASH_COMPLETION_DIR ?= $(DATADIR)/bash-completion/completions
ZSH_COMPLETION_DIR ?= $(DATADIR)/zsh/site-functions

JENKINS_FILES := Jenkinsfile Jenkinsfile.catalogue Jenkinsfile.catalogue-registries \
	vars/avroLint.groovy

# Calls $(1) with the mode, source and destination of each file, so that `install` and `uninstall`
# cannot disagree.
define each_installed_file
$(call $(1),755,$(PROGRAM),$(BINDIR)/avrolint)
$(call $(1),644,scripts/completions/avrolint.bash,$(BASH_COMPLETION_DIR)/avrolint)
$(call $(1),644,scripts/completions/avrolint.zsh,$(ZSH_COMPLETION_DIR)/_avrolint)
$(call $(1),644,src/config/avrolint.schema.json,$(DATADIR)/avrolint/avrolint.schema.json)
$(call $(1),755,scripts/hooks/git-hook,$(DATADIR)/avrolint/git-hook)
$(foreach file,$(JENKINS_FILES),$(call $(1),644,scripts/jenkins/$(file),$(DATADIR)/avrolint/jenkins/$(file)))
$(foreach page,$(MANUAL),$(call $(1),644,$(page),$(MANDIR)/man$(subst .,,$(suffix $(page)))/$(notdir $(page))))
endef

# The empty lines end each command.
define install_file
umask 022 && mkdir -p "$$(dirname "$(DESTDIR)$(3)")" && install -m $(1) $(2) "$(DESTDIR)$(3)"

endef

define remove_file
rm -f "$(DESTDIR)$(3)"

endef

install: $(PROGRAM) $(MANUAL)
	@$(call each_installed_file,install_file)
	@echo "installed $(DESTDIR)$(BINDIR)/avrolint"

uninstall:
	@$(call each_installed_file,remove_file)
	@for folder in avrolint/jenkins/vars avrolint/jenkins avrolint; do \
		rmdir "$(DESTDIR)$(DATADIR)/$$folder" 2>/dev/null || true; \
	done

dist:
	@scripts/package-source $(VERSION) $(BUILD)

deb: $(PROGRAM) $(MANUAL)
	@rm -rf $(BUILD)/deb
	@$(MAKE) -s install DESTDIR=$(BUILD)/deb/debian/avrolint PREFIX=/usr BINDIR=/usr/bin \
		DATADIR=/usr/share MANDIR=/usr/share/man ZSH_COMPLETION_DIR=/usr/share/zsh/vendor-completions \
		BASH_COMPLETION_DIR=/usr/share/bash-completion/completions >/dev/null
	@scripts/package-deb $(VERSION) $(BUILD)/deb

.PHONY: install uninstall dist deb
