# Completion of avrolint for bash. It needs nothing from the bash-completion package. Commands,
# options and rules are read from the program, so they are never out of date.
# shellcheck shell=bash

_avrolint_ask() {
  "${COMP_WORDS[0]/#\~/$HOME}" "$@" 2>/dev/null
}

_avrolint_commands() {
  _avrolint_ask --help | awk '/^  [a-z]/ { print $1 }'
}

_avrolint_options() {
  _avrolint_ask "$1" --help | awk '/^  -/ { print $1 }'
}

_avrolint_rules_and_groups() {
  _avrolint_ask explain | awk '/^ *[a-z]/ { print $1 }'
}

_avrolint_revisions() {
  git for-each-ref --format='%(refname:short)' refs/heads refs/remotes refs/tags 2>/dev/null
  echo HEAD
}

# Offers the lines of standard input that continue $word, each after the prefix $1. Not compgen -W,
# which would run a command substitution in the name of a branch.
_avrolint_offer() {
  local line
  while IFS= read -r line; do
    [[ ${1-}$line != "$word"* ]] || COMPREPLY+=("${1-}$line")
  done
}

_avrolint_offer_words() {
  _avrolint_offer < <(printf '%s\n' "$@")
}

# Offers each line of standard input as the next item of a list that is separated by commas.
_avrolint_offer_item() {
  _avrolint_offer "${word%"${word##*,}"}"
}

# Offers folders, and the files with one of these extensions in any letter case. Bash quotes what it
# takes for a file.
_avrolint_offer_files() {
  local extension
  compopt -o filenames 2>/dev/null
  _avrolint_offer < <(compgen -d -- "$word")
  for extension in "$@"; do
    _avrolint_offer < <(compgen -f -- "$word" | grep -i "\.$extension\$")
  done
}

_avrolint_offer_revisions() {
  compopt -o filenames 2>/dev/null
  _avrolint_offer < <(_avrolint_revisions)
}

# Offers values for the option $1 of the command $2. Fails if the option takes no value.
_avrolint_offer_value() {
  local formats=(text concise json junit checkstyle sarif github gitlab markdown)
  local clients=(java confluent fastavro avsc hamba avro-c connect spark)
  [[ $2 != migrate && $2 != readers ]] || formats=(text json)
  case $1 in
  --mode) _avrolint_offer_words full backward forward none ;;
  --clients) _avrolint_offer_item < <(printf '%s\n' "${clients[@]}") ;;
  --transitive=DAYS) _avrolint_offer_words 7d 30d 90d ;;
  --color) _avrolint_offer_words auto always never ;;
  --format) _avrolint_offer_words "${formats[@]}" ;;
  --report) _avrolint_offer_words "${formats[@]/%/=}" && compopt -o nospace 2>/dev/null ;;
  --report=FILE) _avrolint_offer_files xml json sarif txt md ;;
  --select | --ignore) _avrolint_offer_item < <(_avrolint_rules_and_groups) ;;
  --against | --with) _avrolint_offer_revisions && _avrolint_offer_files ;;
  --merge-base | --to) _avrolint_offer_revisions ;;
  --config) _avrolint_offer_files json ;;
  --registry-config) _avrolint_offer_files properties ;;
  -I | --counterexamples) _avrolint_offer_files ;;
  -o) if [[ $2 == new ]]; then _avrolint_offer_files avsc; else _avrolint_offer_files; fi ;;
  --events | --type | --only | --topic | --multitenant | --accept) ;;
  *) return 1 ;;
  esac
  return 0
}

_avrolint_offer_operand() {
  case $1 in
  explain) _avrolint_offer < <(_avrolint_rules_and_groups) ;;
  docs) _avrolint_offer_revisions && _avrolint_offer_files ;;
  init | lsp | new | readers) ;;
  check | lint) _avrolint_offer_files avsc avdl avpr ;;
  *) _avrolint_offer_files avsc avdl avpr avro json ;;
  esac
}

_avrolint() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command=${COMP_WORDS[1]}
  COMPREPLY=()

  # Bash makes three words of --mode=full, and of junit=FILE.
  [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
  [[ $word != = ]] || word=
  [[ ! ${COMP_WORDS[*]:0:COMP_CWORD+1} =~ --report\ (=\ )?[a-z]+\ =(\ [^ ]+)?$ ]] || previous=--report=FILE
  # --transitive takes a value only after an equals sign.
  [[ ! ${COMP_WORDS[*]:0:COMP_CWORD+1} =~ --transitive\ =(\ [^ ]+)?$ ]] || previous=--transitive=DAYS

  _avrolint_offer_value "$previous" "$command" && return
  if [[ $word == -* ]]; then
    [[ $command != -* ]] || command='diff'
    _avrolint_offer < <(_avrolint_options "$command")
    return
  fi
  ((COMP_CWORD > 1)) || _avrolint_offer < <(_avrolint_commands)
  _avrolint_offer_operand "$command"
}

complete -F _avrolint avrolint
