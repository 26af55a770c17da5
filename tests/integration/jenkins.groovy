// A stand-in for Jenkins. Reads one build a line, as JSON, and answers with what the build did;
// one process serves all the tests because Groovy is slow to start. `sh` and `bat` are real. Every other step
// records its call, and rejects a parameter that its plugin does not have.
import groovy.json.JsonOutput
import groovy.json.JsonSlurperClassic
import org.codehaus.groovy.control.CompilerConfiguration

class BuildFailure extends Exception {
    BuildFailure(String message) { super(message) }
}

abstract class Steps extends Script {
    // The declarative frame only runs what is inside it.
    void pipeline(Closure body) { body() }
    void agent(String which) {}
    void triggers(Closure body) { body() }
    void stages(Closure body) { body() }
    void stage(String name, Closure body) { body() }
    void steps(Closure body) { body() }
    void script(Closure body) { body() }

    void environment(Closure body) {
        body.delegate = env
        body.resolveStrategy = Closure.DELEGATE_FIRST
        body()
    }

    void cron(String spec) { record('cron', [spec: spec], ['spec']) }
    void echo(String message) { outcome.log += message + '\n' }
    void error(String message) { throw new BuildFailure(message) }
    void unstable(String message) { outcome.putAll(result: 'UNSTABLE', message: message) }
    boolean fileExists(String file) { new File(workspace, file).exists() }

    String readFile(Map given) {
        record('readFile', given, ['file'], ['encoding'])
        return new File(workspace, given.file).getText(given.encoding)
    }

    def sh(String script) { sh(script: script) }

    def sh(Map given) {
        assert isUnix()
        return execute('sh', given, ['sh', '-xec', given.script.toString()])
    }

    // On a Windows agent, `cmd` is the command that runs a batch file.
    def bat(Map given) {
        File file = File.createTempFile('step', '.bat')
        file.deleteOnExit()
        file.setText("${given.script}\r\n@exit %ERRORLEVEL%\r\n", 'US-ASCII')
        def result = execute('bat', given, cmd + ["Z:${file.path.replace('/', '\\')}".toString()])
        // Linux keeps only the last byte of cmd's status for a program that it does not find.
        return result == 9009 % 256 ? 9009 : result
    }

    boolean isUnix() { !binding.hasVariable('cmd') }

    void withEnv(List variables, Closure body) {
        Map before = env
        env = env + variables.collectEntries { it.toString().split('=', 2) as List }
        body()
        env = before
    }

    void dir(String folder, Closure body) {
        String before = workspace
        workspace = new File(workspace, folder).path
        body()
        workspace = before
    }

    void deleteDir() { assert new File(workspace).deleteDir() }

    void writeFile(Map given) {
        record('writeFile', given, ['file', 'text'])
        new File(workspace).mkdirs()
        new File(workspace, given.file).text = given.text
    }

    def execute(String step, Map given, List command) {
        record(step, given, ['script'], ['encoding', 'label', 'returnStatus', 'returnStdout'])
        def builder = new ProcessBuilder(command)
        builder.environment().clear()
        builder.environment().putAll(env)
        def process = builder.directory(new File(workspace)).redirectErrorStream(!given.returnStdout).start()
        process.outputStream.close()
        String output = process.inputStream.getText('UTF-8')
        outcome.log += given.returnStdout ? process.errorStream.getText('UTF-8') : output
        int status = process.waitFor()
        if (status != 0 && !given.returnStatus) {
            error("script returned exit code ${status}")
        }
        return given.returnStatus ? status : given.returnStdout ? output : null
    }

    void junit(Map given) {
        record('junit', given, ['testResults'])
        String report = contents(given.testResults)
        if (!report.contains('<testcase')) {
            error('None of the test reports contained any result')
        }
        if (report.contains('<failure') || report.contains('<error')) {
            unstable('tests failed')
        }
    }

    Map checkStyle(Map given) {
        if (!hasWarningsPlugin) {
            throw new NoSuchMethodError("No such DSL method 'checkStyle' found among steps")
        }
        return record('checkStyle', given, ['pattern'], ['id', 'name', 'reportEncoding'])
    }

    void recordIssues(Map given) {
        record('recordIssues', given, ['tool'], ['enabledForFailure'])
        contents(given.tool.pattern)
    }

    void publishHTML(Map given) {
        Map target = record('publishHTML', given.target, ['reportName', 'reportDir', 'reportFiles',
            'keepAll', 'alwaysLinkToLastBuild', 'allowMissing'])
        contents("${target.reportDir}/${target.reportFiles}")
    }

    Map gitUsernamePassword(Map given) {
        return record('gitUsernamePassword', given, ['credentialsId'], ['gitToolName'])
    }

    Map usernameColonPassword(Map given) { bind('usernameColonPassword', given) }
    Map string(Map given) { bind('string', given) }
    Map file(Map given) { bind('file', given) }
    Map bind(String kind, Map given) { record(kind, given, ['credentialsId', 'variable']) }

    void withCredentials(List bindings, Closure body) { authorised(bindings, body) }

    void sshagent(Map given, Closure body) {
        authorised([[credentialsId: record('sshagent', given, ['credentials']).credentials[0]]], body)
    }

    // A credential is a variable's value, or else the environment that lets git reach the remote.
    void authorised(List bindings, Closure body) {
        Map before = env
        for (Map bound in bindings) {
            def secret = credentials[bound.credentialsId]
            env = env + (bound.variable ? [(bound.variable): secret] : secret)
        }
        body()
        env = before
    }

    String contents(String file) {
        return fileExists(file) ? new File(workspace, file).getText('UTF-8') : error("no ${file}")
    }

    Map record(String step, Map given, List required, List optional = []) {
        assert given.keySet().containsAll(required) && (required + optional).containsAll(given.keySet())
        outcome.calls << [step: step] + given
        return given
    }
}

Map runBuild(Map build) {
    Map outcome = [result: 'SUCCESS', message: '', log: '', calls: []]
    def shell = new GroovyShell(Steps.classLoader, new Binding(build + [any: 'any', outcome: outcome]),
        new CompilerConfiguration(scriptBaseClass: Steps.name, sourceEncoding: 'UTF-8'))
    try {
        Script loaded = shell.parse(build.source as String)
        build.parameters == null ? loaded.run() : loaded.call(build.parameters)
    } catch (BuildFailure failure) {
        outcome.putAll(result: 'FAILURE', message: failure.message)
    } catch (Throwable mistake) {
        outcome.putAll(result: 'CRASH', message: mistake.toString())
    }
    return outcome
}

def input = new BufferedReader(new InputStreamReader(System.in, 'UTF-8'))
for (String line = input.readLine(); line != null; line = input.readLine()) {
    println JsonOutput.toJson(runBuild(new JsonSlurperClassic().parseText(line)))
}
