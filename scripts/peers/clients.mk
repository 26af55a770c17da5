# Holds the portability rules against the libraries that they describe. It needs a JDK, Maven,
# Node.js and Go. CORPUS adds real schemas and changes; CLIENTS_ARGUMENTS goes to compare.py.

CLIENT_PEERS := $(abspath $(BUILD))/peers/clients
CLIENT_SCRIPTS := scripts/peers/clients

check-peers: check-peers-clients

check-peers-clients: $(PROGRAM) client-peers
	PYTHONPATH=scripts/measure $(PYTHON) -B $(CLIENT_SCRIPTS)/compare.py $(PROGRAM) $(CLIENT_PEERS) \
		$(if $(CORPUS),--corpus '$(CORPUS)') $(CLIENTS_ARGUMENTS)

client-peers: $(addprefix $(CLIENT_PEERS)/,java-1.11.4/AskJava.class java-1.12.1/AskJava.class \
	java-1.12.2/AskJava.class fastavro-1.12.1/installed avsc-5.7.9/installed hamba-2.31.0/ask \
	avro-c/ask spark-4.1.2/AskSpark.class)

# Compiles the first prerequisite against a Maven group's artifact, in the version of the stem.
define java_peer
rm -rf $(@D) && mkdir -p $(@D) && cp $(CLIENT_SCRIPTS)/pom.xml $(@D)
cd $(@D) && mvn -q -B dependency:copy-dependencies -DoutputDirectory=. \
	-Dgroup=$(1) -Dartifact=$(2) -Drelease=$*
javac -proc:none -cp '$(@D)/*' -d $(@D) $<
endef

$(CLIENT_PEERS)/java-%/AskJava.class: $(CLIENT_SCRIPTS)/AskJava.java $(CLIENT_SCRIPTS)/pom.xml
	$(call java_peer,org.apache.avro,avro-compiler)

# spark-sql holds the conversion from Avro; spark-avro only gives it the name from_avro.
$(CLIENT_PEERS)/spark-%/AskSpark.class: $(CLIENT_SCRIPTS)/AskSpark.java $(CLIENT_SCRIPTS)/pom.xml
	$(call java_peer,org.apache.spark,spark-sql_2.13)

$(CLIENT_PEERS)/fastavro-%/installed:
	python3 -m venv $(@D) && $(@D)/bin/pip install -q fastavro==$* && touch $@

$(CLIENT_PEERS)/avsc-%/installed:
	mkdir -p $(@D) && npm install --silent --prefix $(@D) avsc@$* && touch $@

$(CLIENT_PEERS)/hamba-%/ask: $(CLIENT_SCRIPTS)/ask_hamba.go
	rm -rf $(@D) && mkdir -p $(@D) && cp $< $(@D)
	cd $(@D) && go mod init ask && go get github.com/hamba/avro/v2@v$* && go build

$(CLIENT_PEERS)/avro-c/ask: $(CLIENT_SCRIPTS)/ask_avro_c.c
	rm -rf $(@D) && mkdir -p $(@D) && $(CC) $(BASE_FLAGS) -o $@ $< $(LIBS)

.PHONY: check-peers check-peers-clients client-peers
