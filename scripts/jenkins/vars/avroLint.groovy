// The shared-library step avroLint(...): checks the Avro schemas that this build changes, and
// publishes the findings. `man avrolint-ci` describes its parameters.

def call(Map given = [:]) {
    Map options = withDefaults(given)
    if (options.fetch && !options.registry) {
        fetchWithCredentials(options)
    }
    int status = runCheck(options)
    publishReports(options)
    settleResult(status, options)
}

Map withDefaults(Map given) {
    Map defaults = [
        paths: [], against: null, mergeBase: null, transitive: false,
        mode: null, select: [], ignore: [], config: null, strict: false, unstableOnWarnings: false,
        fetch: true, credentialsId: null, sshCredentialsId: null,
        registry: null, registryCredentialsId: null, registryTokenId: null, registryConfigId: null,
        executable: 'avrolint', id: 'avrolint',
    ]
    for (String name in given.keySet().toList()) {
        if (!defaults.containsKey(name)) {
            error "avroLint has no parameter '${name}'; it has ${defaults.keySet().join(', ')}"
        }
    }
    Map options = defaults + given
    // The id becomes part of a URL and of Ant patterns, which have no quoting.
    if (!(options.id ==~ /[A-Za-z0-9][A-Za-z0-9_-]*/)) {
        error "avroLint's id may hold only letters, digits, '-' and '_'"
    }
    checkRegistry(options)
    return options
}

void checkRegistry(Map options) {
    if (!options.registry) {
        if (options.registryCredentialsId || options.registryTokenId || options.registryConfigId) {
            error "avroLint has credentials for a registry, but no 'registry'"
        }
    } else if (options.against || options.mergeBase) {
        error "avroLint compares with one baseline: 'registry', 'against' or 'mergeBase'"
    } else if (!(options.registry ==~ /https?:[^@]+/)) {
        // The log shows each command, so it would show a password in the address.
        error "avroLint's registry must be an http(s):// address without a password; " +
            'give the password as registryCredentialsId'
    }
}

void fetchWithCredentials(Map options) {
    if (options.credentialsId) {
        withCredentials([gitUsernamePassword(credentialsId: options.credentialsId)]) {
            fetchBaseline()
        }
    } else if (options.sshCredentialsId) {
        sshagent(credentials: [options.sshCredentialsId]) {
            fetchBaseline()
        }
    } else {
        fetchBaseline()
    }
}

// Jenkins may have fetched only the branch that it builds, and a reused workspace may hold an old
// copy of the others. In a pull request from a fork, origin may be the fork, and the target is then
// on upstream. A failure is not fatal: avrolint says so if the baseline is really missing.
void fetchBaseline() {
    String remote = 'origin'
    if (env.CHANGE_FORK && runGit(['remote', 'get-url', 'upstream']) == 0) {
        fetch(['origin'])
        remote = 'upstream'
    }
    String branch = env.CHANGE_TARGET ?: '*'
    if (fetch([remote, "+refs/heads/${branch}:refs/remotes/${remote}/${branch}"]) != 0) {
        echo 'avroLint could not fetch, and uses the branches that the workspace has. ' +
            'If the repository is private, give it credentialsId or sshCredentialsId.'
    } else if (!env.CHANGE_TARGET) {
        runGit(['remote', 'set-head', 'origin', '--auto'])
    }
}

// git refuses --unshallow for a clone that is whole.
int fetch(List arguments) {
    String isShallow = runProgram(['git', 'rev-parse', '--is-shallow-repository'], [returnStdout: true])
    return runGit(['fetch', '--quiet', '--no-tags'] +
        (isShallow.trim() == 'true' ? ['--unshallow'] : []) + arguments)
}

int runGit(List arguments) {
    return runProgram(['git'] + arguments, [returnStatus: true], ['GIT_TERMINAL_PROMPT=0'])
}

int runCheck(Map options) {
    dir(reportFolder(options)) {
        deleteDir()
        // avrolint makes no folder for a report.
        writeFile(file: '.gitignore', text: '*\n')
    }
    List bindings = registryBindings(options)
    if (!bindings) {
        return runAvrolint(options)
    }
    int status = 0
    withCredentials(bindings) {
        status = runAvrolint(options)
    }
    return status
}

// Secrets reach avrolint in the environment, and are never part of the command.
List registryBindings(Map options) {
    List bindings = []
    if (options.registryCredentialsId) {
        bindings.add(usernameColonPassword(credentialsId: options.registryCredentialsId,
            variable: 'SCHEMA_REGISTRY_BASIC_AUTH_USER_INFO'))
    }
    if (options.registryTokenId) {
        bindings.add(string(credentialsId: options.registryTokenId,
            variable: 'SCHEMA_REGISTRY_BEARER_TOKEN'))
    }
    if (options.registryConfigId) {
        bindings.add(file(credentialsId: options.registryConfigId, variable: 'REGISTRY_CONFIG'))
    }
    return bindings
}

int runAvrolint(Map options) {
    List config = valued('--registry-config', options.registryConfigId ? env.REGISTRY_CONFIG : null)
    // The agent may set this variable to another registry; ours would then get no credentials.
    boolean hasSecret = options.registryCredentialsId || options.registryTokenId
    return runProgram([options.executable, 'check'] + config + checkArguments(options), [returnStatus: true],
        hasSecret ? ["SCHEMA_REGISTRY_URL=${options.registry}"] : [])
}

List checkArguments(Map options) {
    return ['--report', "junit=${reportFile(options, 'junit')}"] +
        ['--report', "checkstyle=${reportFile(options, 'checkstyle')}"] +
        valued('--against', options.registry ?: options.against) +
        valued('--merge-base', options.mergeBase) +
        valued('--mode', options.mode) + valued('--config', options.config) +
        valued('--select', listOf(options.select).join(',')) +
        valued('--ignore', listOf(options.ignore).join(',')) +
        (options.transitive ? ['--transitive'] : []) + (options.strict ? ['--strict'] : []) +
        ['--'] + listOf(options.paths)
}

void publishReports(Map options) {
    // There are none if avrolint is not installed, and settleResult has the better message.
    if (!fileExists(reportFile(options, 'junit'))) {
        return
    }
    junit(testResults: reportFile(options, 'junit'))
    try {
        recordIssues(enabledForFailure: true, tool: checkStyle(
            id: options.id, name: options.id,
            pattern: reportFile(options, 'checkstyle'), reportEncoding: 'UTF-8'))
    } catch (NoSuchMethodError ignored) {
        echo 'The Warnings plugin is not installed, so the findings are published as tests only.'
    }
}

void settleResult(int status, Map options) {
    if (status == 1) {
        error 'avrolint found errors in the schemas'
    } else if (status == 127 || status == 9009) {
        error "avrolint is not installed on this agent: '${options.executable}' was not found"
    } else if (status != 0) {
        error "avrolint could not check the schemas (exit status ${status}); the log says why"
    } else if (options.unstableOnWarnings && hasWarnings(options)) {
        unstable 'avrolint found warnings in the schemas'
    }
}

// Quotes in names and messages are escaped, so only the attribute itself can match.
boolean hasWarnings(Map options) {
    String report = readFile(file: reportFile(options, 'checkstyle'), encoding: 'UTF-8')
    return report.contains('severity="warning"')
}

String reportFolder(Map options) {
    return "${options.id}-reports"
}

String reportFile(Map options, String format) {
    return "${reportFolder(options)}/${format}.xml"
}

List valued(String option, value) {
    return value ? [option, value] : []
}

List listOf(value) {
    return value instanceof List ? value : value ? [value] : []
}

// Runs a program on either kind of agent. cmd reads a script in its own code page, and acts on %, ^
// and & in it. So there the words are in variables, which !...! puts in after the line is parsed.
def runProgram(List words, Map wanted, List variables = []) {
    Map step = wanted + [label: "${words[0]} ${words[1]}", encoding: 'UTF-8']
    def result = null
    if (isUnix()) {
        withEnv(variables) {
            result = sh(step + [script: words.collect { shellWord(it) }.join(' ')])
        }
        return result
    }
    List command = [
        "AVROLINT_PROGRAM=${words[0].toString().replace('/', '\\')}",
        'AVROLINT_WORDS=' + words.drop(1).collect { windowsWord(it) }.join(' '),
        'NoDefaultCurrentDirectoryInExePath=1', // a pull request could bring its own git.bat
    ]
    withEnv(variables + command) {
        result = bat(step + [script: '@setlocal EnableDelayedExpansion\r\n@"!AVROLINT_PROGRAM!" !AVROLINT_WORDS!'])
    }
    return result
}

String shellWord(value) {
    return "'" + value.toString().replace("'", "'\\''") + "'"
}

// Backslashes count double before a quote.
String windowsWord(value) {
    return '"' + value.toString().replaceAll(/(\\*)"/, '$1$1\\\\"').replaceAll(/(\\+)$/, '$1$1') + '"'
}
