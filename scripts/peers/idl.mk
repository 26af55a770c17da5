# Holds the IDL parser against Avro Java's reader on random files, and times both on one pair.
# It needs a JDK and Maven.

IDL_VERSION := 1.12.1
IDL_PEER := $(abspath $(BUILD))/peers/avro-idl-$(IDL_VERSION)
IDL_FILES ?= 5000

check-peers: check-peers-idl

check-peers-idl: $(PROGRAM) $(IDL_PEER)/AskIdl.class
	PYTHONPATH=scripts/measure $(PYTHON) -B scripts/peers/idl/compare_idl.py $(PROGRAM) $(IDL_PEER) \
		--files $(IDL_FILES)

$(IDL_PEER)/AskIdl.class: scripts/peers/idl/AskIdl.java scripts/peers/idl/pom.xml
	mkdir -p $(@D) && cp scripts/peers/idl/pom.xml $(@D)
	cd $(@D) && mvn -q -B dependency:copy-dependencies -Davro.version=$(IDL_VERSION) -DoutputDirectory=.
	javac -cp '$(@D)/*' -d $(@D) $<

.PHONY: check-peers check-peers-idl
