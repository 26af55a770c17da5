# Follows the plans of `migrate` with real values through Avro Java. It needs a JDK and Maven.

ROLLOUT_PEERS := $(abspath $(BUILD))/peers/rollouts

check-peers: check-peers-rollouts

check-peers-rollouts: $(PROGRAM) $(ROLLOUT_PEERS)/java-1.12.1/SendEvents.class
	$(PYTHON) -B scripts/peers/rollouts/play_rollouts.py $(PROGRAM) $(ROLLOUT_PEERS)/java-1.12.1

# java_peer is in clients.mk.
$(ROLLOUT_PEERS)/java-%/SendEvents.class: scripts/peers/rollouts/SendEvents.java
	$(call java_peer,org.apache.avro,avro)

.PHONY: check-peers check-peers-rollouts
