# Completion of sim for bash and zsh. Load it with: source <(sim completion)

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

_sim_register() {
  [[ -n ${ZSH_VERSION-} && -n ${_comps[sim]-} ]] || complete -o default -F _sim sim
}

if [[ -n ${ZSH_VERSION-} ]]; then
  autoload -Uz add-zsh-hook bashcompinit compinit
  # -i skips folders that others can write to, where compinit would stop to ask.
  typeset -f compdef >/dev/null || compinit -i
  bashcompinit
  # A later compinit forgets what was registered, so each prompt checks.
  add-zsh-hook precmd _sim_register
fi
_sim_register
