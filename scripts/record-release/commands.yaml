# What a release's users run. Each command gets a fresh copy of the files that store.sh makes.
# Of each, the exit code, the names of the files written, and their JSON fields and CSV columns are promised.
# Under `values`, so are stdout, the games' texts, and what the fields and columns hold.

values:
  # League
  - sim in/skirmish.in game.out
  - sim in/every-angel.in
  - sim run in/every-angel.in -o game.out --stage 2 --set knight.hp=800 --set=xp.kill=9 --log-level debug
  - sim --rules mine.csv --format=text --log-level silent - - <in/skirmish.in
  - sim in/skirmish.in --rules league.csv --format csv -o game.csv --log-level info
  - sim in/every-angel.in --format json --rules tuned.csv --log-level error
  - sim in/wizard-and-rogue.in --explain --stage 1 --log-level warn
  - cd in/separate-files && sim --platform platform.csv --players players.csv --moves moves.csv --angels angels.csv
  - sim game-5.in --rules game-5-rules.csv

  # A seed and its moves replay the same game.
  - sim koltsina.yaml --format json --rules koltsina.csv --set rounds=2
  - sim rings.yaml --format json --rules rings.csv --set provinces=2
  - sim quest.yaml --format json --rules quest.csv --set goal_level=2 --seed 4
  - sim duel.yaml --format json
  - sim koltsina.json --format csv -o game.csv
  - sim rings.json --format csv -o game.csv
  - sim quest.json --format csv -o game.csv
  - sim duel.json --format csv -o game.csv
  - sim own-content.json --format csv -o game.csv
  - sim quest-content.json --format csv -o game.csv
  - sim duel-content.json --format csv -o game.csv
  - sim unfinished.json --format csv -o game.csv

  # Rule keys and their defaults
  - sim rules -o rules.csv --rules mine.csv --set xp.kill=9
  - sim rules koltsina -o rules.csv
  - sim rules rings -o rules.csv
  - sim rules quest -o rules.csv
  - sim rules duel -o rules.csv --rules duel.csv

  - sim check in res --update --compare tokens --rules mine.csv --set xp.kill=9 >/dev/null
  - sim balance duels.yaml --out out >/dev/null
  - >-
    sim grade class/* --inputs in --expected res --out out --no-sandbox --run 'sh main.sh {input} {output}' --include course
    --build 'sh build.sh' --weights weights.csv --timeout 60 --build-timeout 60 --jobs 1 --compare exact
    --feedback verdicts --fresh --rules league.csv --set xp.kill=200 >/dev/null
  # Into the folder of an earlier run, with its journal
  - >-
    sim grade class/bo --inputs suite/in --expected suite/res --no-sandbox --run 'sh main.sh {input} {output}' --out shards/grade
    >/dev/null
  - node program.mjs

  - sim pig.json --game pig/pig.mjs --format csv -o game.csv
  - sim grade --course course.yaml --keep-sources --memory 256 --no-diagnose --out out >/dev/null
  - >-
    sim grade --class canvas --language node --main main.js --args '' --inputs sums/in --expected sums/res
    --input-names 'input_*' --expected-names 'ref_*' --tolerance 0.1 --roster export.csv --column 555 --out out >/dev/null

fields:
  - sim --version
  - sim --help
  - sim run --help
  - sim rules --help
  - sim check --help
  - sim grade --help
  - sim cases --help
  - sim cases generate --help
  - sim cases coverage --help
  - sim cases shrink --help
  - sim balance --help
  - sim diagnose --help
  - sim compare --help
  - sim tournament --help
  - sim merge --help
  - sim files --help
  - sim inspect --help
  - sim schema -h
  - sim completion

  - sim in/every-angel.in --format json --explain
  - sim in/skirmish.in -o game.html --format html
  - sim koltsina-exported.yaml
  - sim rings-exported.yaml
  - sim quest-exported.yaml
  - sim duel-exported.yaml
  - sim unfinished.yaml --format json
  - sim check in res --compare exact --junit junit.xml
  - sim check suite/in suite/res --compare legacy --stage 2
  - sim files duel --out out
  - sim files quest --out out
  - sim inspect duel magics content/magics.txt --rules duel.csv
  - sim inspect quest weapons --set goal_level=2
  - sim schema scenario -o schema
  - sim schema experiment -o schema
  - sim schema course -o schema
  - sim grade --course course.yaml --checker 'cmp {expected} {output}' --dry-run --out out
  - sim diagnose --run 'sim {input} {output} --set reading.heal_cap=uncapped' --stage 2 --timeout 60 --out out

  - sim cases generate --out out --seed 2 --stage 2 --rules league.csv --set xp.kill=200 >/dev/null && rm -r out
  - sim cases coverage in/every-angel.in --format json --stage 2 --rules mine.csv --set xp.kill=9
  - >-
    sim cases shrink in/wizard-and-rogue.in --run 'echo wrong' -o small.in --timeout 60 --max-runs 5 --compare legacy
    --stage 1 --rules mine.csv --set xp.kill=9
  - >-
    for i in 1 2; do sim grade class/* --inputs suite/in --expected suite/res --feedback full --shard $i/2 --out $i;
    done && sim merge 1 2 --out out && rm -r 1 2

  - sim balance ideas.yaml --out results --export 2
  - sim balance tune.json --out out
  - sim balance --games 20 --tune knight.hp=300:1000 --aim knight=0.5 --seed 2 --workers 2 --out out
  - sim balance --games 20 --setup arena --sensitivity 'knight.hp*' --rules mine.csv --set xp.kill=9 --out out
  - sim balance --game koltsina --bots greedy,random --precision 20% --sweep must_capture=0,1 --out out
  - >-
    for i in 1 2; do sim balance --game duel --games 4 --shard $i/2 --out $i; done && sim merge 1 2 --out out &&
    rm -r 1 2
  - sim balance goals.yaml --games 20 --per-game --out out
  - sim balance --game rings --games 2 --bots random --strength --out out
  - sim balance --games 100 --out out >/dev/null && sim compare results out --format json && rm -r out
  - sim tournament --game pig/pig.mjs --bot timid=pig/timid.mjs --bots timid,random --games 10 --bot-timeout 60 --out out

  # Exit codes
  - sim check in res --set knight.hp=1
  - sim in/skirmish.in --set knight.hpp=1
  - sim in/skirmish.in --frmat json
  - sim in/wizard-and-rogue.in --stage 2
  - sim missing.in game.out
  - sim balance
