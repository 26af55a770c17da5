#compdef avrolint
# Completion of avrolint for zsh. Commands, options and rules are read from the program, with their
# descriptions, so they are never out of date.

_avrolint_ask() {
  ${~avrolint_program} "$@" 2>/dev/null
}

_avrolint_commands() {
  local -a found=(${(f)"$(_avrolint_ask --help | sed -n 's/^  \([a-z][a-z]*\) .*  /\1:/p')"})
  _describe -t commands command found
}

_avrolint_rules() {
  local -a found=(${(f)"$(_avrolint_ask explain |
    sed -n -e 's/^[a-z]*$/&/p' -e 's/^  \([a-z-]*\)  *[a-z]*  */\1:/p')"})
  _describe -t rules 'rule or group' found "$@"
}

_avrolint_rule_list() {
  compset -P '*,'
  _avrolint_rules -q -S ,
}

_avrolint_client_list() {
  local expl
  compset -P '*,'
  _wanted clients expl client compadd -q -S , - \
    java confluent fastavro avsc hamba avro-c connect spark
}

_avrolint_revisions() {
  local expl
  _wanted revisions expl revision compadd - HEAD ${(f)"$(git for-each-ref \
    --format='%(refname:short)' refs/heads refs/remotes refs/tags 2>/dev/null)"}
}

_avrolint_source() {
  compset -P '*='
  _alternative 'revisions:revision:_avrolint_revisions' 'directories:folder:_files -/'
}

_avrolint_report() {
  local expl
  if compset -P '*='; then
    _files
  else
    _wanted formats expl format compadd -S = - $avrolint_formats
  fi
}

# Adds to $specs what _arguments needs to know about each option in the help of the command $1.
_avrolint_read_options() {
  local -A actions=(
    --mode '(full backward forward none)'
    --clients _avrolint_client_list
    --color '(auto always never)'
    --format "($avrolint_formats)"
    --report _avrolint_report
    --transitive '(7d 30d 90d)'
    --select _avrolint_rule_list
    --ignore _avrolint_rule_list
    --against _avrolint_source
    --with _avrolint_source
    --merge-base _avrolint_revisions
    --to _avrolint_revisions
    --config '_files -g "*.json"'
    --registry-config '_files -g "*.properties"'
    --counterexamples '_files -/'
    -I '_files -/'
    -o '_files -/'
  )
  [[ $1 != new ]] || actions[-o]='_files -g "*.avsc"'
  [[ $1 != (migrate|readers) ]] || actions[--format]='(text json)'
  local line name value joined
  for line in ${(M)${(f)"$(_avrolint_ask $1 --help)"}:#  -*}; do
    [[ $line =~ '^  ([^ ]+) ([^ ]*) +(.*)' ]] || continue
    name=$match[1] value=$match[2] joined=+
    [[ $name != --* ]] || joined='='
    # Its value is optional, and follows only an equals sign.
    [[ $name != --transitive ]] || joined='=-' value=:DAYS
    specs+=("*$name${value:+$joined}[${match[3]//:/\\:}]${value:+:$value:${actions[$name]:- }}")
  done
}

_avrolint() {
  local avrolint_program=$words[1] command=$words[2] MATCH MBEGIN MEND
  local -a avrolint_formats=(text concise json junit checkstyle sarif github gitlab markdown)
  local -a specs match mbegin mend
  local any_schema='_files -g "*.(#i)(avsc|avdl|avpr|avro|json)"'

  if ((CURRENT == 2)) && [[ $command != -* ]]; then
    _alternative 'commands:command:_avrolint_commands' "files:schema:$any_schema"
    return
  fi

  case $command in
  check | lint) specs=('*:schema:_files -g "*.(#i)(avsc|avdl|avpr)"') ;;
  migrate) specs=("*:schema:$any_schema") ;;
  bundle) specs=(":schema:$any_schema") ;;
  init | lsp) ;;
  new) specs=(':topic: ') ;;
  readers) specs=(':topic: ' ':field: ') ;;
  explain) specs=(':rule:_avrolint_rules') ;;
  docs) specs=('*:source:_avrolint_source') ;;
  *) specs=("*:schema:$any_schema") command=diff ;;
  esac
  if [[ $words[2] == $command ]]; then
    shift words
    ((CURRENT--))
  fi
  _avrolint_read_options $command
  _arguments -S : $specs
}

_avrolint "$@"
