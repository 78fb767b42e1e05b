# Completion for eddyline. It asks the program for its commands, options and scenes.
# shellcheck shell=bash

_eddyline() {
  local program=${1/#\~/$HOME} word=$2 before=$3 command=${COMP_WORDS[1]} words='' files=()
  if ((COMP_CWORD == 1)); then
    words=$("$program" --help 2>/dev/null | sed -nE 's/^  ([a-z]+)  .*/\1/p')' --help --version'
  else
    local help
    help=$("$program" "$command" --help 2>/dev/null)
    # An option's line names its value, as in "--backend auto|cuda|cpu" or "--out DIR".
    local takes_value=$'\n'" +(-[a-z], *)?$before(, *--[a-z]+)? ([^ "$'\n'"]+)"
    if [[ $before =~ ^--?[a-z-]+$ && $help =~ $takes_value ]]; then
      if [[ ${BASH_REMATCH[3]} == *'|'* ]]; then words=${BASH_REMATCH[3]//|/ }; fi
    elif [[ $word == -* ]]; then
      words=$(sed -nE 's/^ {2,10}(-[a-z], *)?(--[a-z-]+).*/\2/p' <<<"$help")
    elif [[ $command =~ ^(view|run|sweep|converge|check|scenes)$ ]]; then
      words=$("$program" scenes 2>/dev/null | awk '{print $1}')
      if [[ $command != scenes ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t files < <(compgen -d -- "$word"; compgen -f -- "$word" | grep -E '\.(ya?ml|h5)$')
      fi
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  COMPREPLY+=("${files[@]}")
}

complete -o default -F _eddyline eddyline
