# shellcheck shell=bash
# Completes subcommands, options and their choices from the command's own --help, and otherwise file names.
_anfe() {
  local command=("${COMP_WORDS[0]}") word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  words=$("${command[@]}" --help | sed -n '/^SUBCOMMANDS/,/^$/s/^  \([a-z]\+\).*/\1/p')
  if [ -z "$words" ] || [ "$COMP_CWORD" -gt 1 ]; then
    [ -z "$words" ] || command+=("${COMP_WORDS[1]}")
    if [[ $word == -* ]]; then
      words=$("${command[@]}" --help | sed -n 's/^  \(-.,\)\? *\(--[a-z-]\+\).*/\2/p')
    else
      words=$("${command[@]}" --help | awk -v option="$previous" '$1 == option && $2 ~ /\|/ { gsub(/\|/, " ", $2); print $2 }')
    fi
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _anfe anfe-{build,compare,dataset,embed,eval,models,predict,report,scrape,train}
