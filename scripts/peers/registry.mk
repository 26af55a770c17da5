# Runs avrolint against a real Apicurio Registry on loopback. It needs Java, Maven and curl.
# CORPUS supplies real changes; without it they are random.

APICURIO_VERSION := 2.3.1.Final
APICURIO := $(abspath $(BUILD))/peers/apicurio/apicurio-registry-app-$(APICURIO_VERSION)

check-peers: check-peers-registry

check-peers-registry: $(PROGRAM) $(APICURIO)-runner.jar
	PYTHONPATH=scripts/measure $(PYTHON) -B scripts/peers/registry_apicurio.py $^ \
		$(if $(CORPUS),--corpus '$(CORPUS)',--pairs 600)

$(APICURIO)-runner.jar:
	mkdir -p $(@D)
	cd $(@D) && mvn -q -B dependency:copy -DoutputDirectory=. \
		-Dartifact=io.apicurio:apicurio-registry-app:$(APICURIO_VERSION):tar.gz:all
	tar -xzmf $(APICURIO)-all.tar.gz -C $(@D)

# This one needs no peer: it times avrolint against a slow server of its own.
bench-registry: $(PROGRAM)
	PYTHONPATH=scripts/measure $(PYTHON) -B scripts/peers/registry_bench.py $(PROGRAM)

.PHONY: check-peers check-peers-registry bench-registry
