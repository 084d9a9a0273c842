# Completion of sim for bash and zsh. Load it with: source <(sim completion)
[ -n "${ZSH_VERSION-}" ] && autoload -U +X bashcompinit && bashcompinit

_sim() {
  local current=${COMP_WORDS[COMP_CWORD]} offers
  local -a typed=("${COMP_WORDS[@]:1:$((COMP_CWORD - 1))}")

  # With no command named, the flags are those of `run`.
  case ${COMP_WORDS[1]} in
    COMMAND_NAMES) ;;
    *) if [[ $COMP_CWORD -gt 1 || $current == -* ]]; then typed=(run "${typed[@]}"); fi ;;
  esac

  offers=$(env -u ZSH_NAME SHELL=bash sim --get-yargs-completions sim "${typed[@]}" "$current" 2>/dev/null)
  # Flags are offered only after a dash, so that a path is completed everywhere else.
  [[ $current == -* ]] || offers=$(grep -v '^-' <<<"$offers")
  COMPREPLY=($(compgen -W "$offers" -- "$current"))
}

complete -o default -F _sim sim
