# shellcheck shell=bash
# Completion for bash. It asks the program itself for the commands, options and lessons.

_perceptrace() {
  local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} choices=""
  if [ "$COMP_CWORD" -eq 1 ]; then
    choices=$("$program" --help | sed -n '/^subcommands:/I,/^examples:/Is/^  \([a-z]\+\) .*/\1/p')
  elif [ "$before" = --detail ]; then
    choices="steps mistakes epochs summary"
  elif [ "$before" = --format ] || [ "$before" = --lang ]; then
    choices=$("$program" "$command" --help | sed -n "s/^ *$before [^{]*{\([^}]*\)}.*/\1/p" | tr , ' ')
  elif [[ $word == -* ]]; then
    choices=$("$program" "$command" --help | grep -o -e '--[a-z-]\+' | sort -u)
  elif [[ $before == @(run|step|plot|prove|worksheet|grade|--from) ]]; then
    choices=$("$program" list | cut -d ' ' -f 1)
  fi
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _perceptrace perceptrace
