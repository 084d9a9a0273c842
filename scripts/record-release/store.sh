# Makes the files that a user of the release keeps. `sim` is the release, and $1 is its checkout.
set -eu

# Written by hand.
cp -R "$1/fixtures/league" in
for game in koltsina rings quest duel; do cp "$1/fixtures/$game/scripted.yaml" "$game.yaml"; done
cp "$1"/fixtures/quest/_* "$1"/fixtures/duel/_* "$1/fixtures/quest/own-content.yaml" .
printf 'key;value\nknight.hp;800\nrogue.land_bonus;1,25\nreading.mutual_kill;no_xp\n' >mine.csv
printf 'case,points\nskirmish,3\nevery-angel,2\nwizard-and-rogue,1\nseparate-files,1\n' >weights.csv
cat >ideas.yaml <<'END'
game: league
games: 20
seed: 3
workers: 1
rows: 4
cols: 4
heroes: 8
angels: 1
rounds: 5
rules: { wizard.hp: 450 }
variants:
  frail knights: { rules: { knight.hp: 750 } }
  own map: { platform: in/separate-files/platform.csv, heroes: 2 }
sweep: { rogue.hp: '600:700:100', rounds: [3] }
END
echo '{ "games": 20, "heroes": 8, "tune": { "knight.hp": [300, 1000] }, "aim": { "knight": 0.5 } }' >tune.json
echo '{ setup: matchups, levels: [2], rounds: 3 }' >duels.yaml
mkdir -p class/ana class/bo course
echo 'sim "$1" "$2"' >class/ana/main.sh
echo 'sim "$1" "$2" --set xp.kill=180' >class/bo/main.sh
echo true >course/build.sh
cp -R "$1/examples/pig" pig
cp "$1/examples/league/goals.yaml" .

# A course of sums, as Moodle and Canvas hand it over.
mkdir -p sums/in sums/res 'moodle/Ana Pop_11_assignsubmission_file' 'moodle/Ion Rus_12_assignsubmission_file' canvas
echo 1 2 >sums/in/input_1 && echo 3 >sums/res/ref_1
echo 20 22 >sums/in/input_2 && echo 42 >sums/res/ref_2
echo "console.log(eval(require('fs').readFileSync(0, 'utf8').replace(' ', '+')))" >canvas/popana_101_9001_main.js
echo 'console.log(3)' >canvas/rusion_102_9002_main-1.js
cp canvas/popana* "$(echo moodle/Ana*)/main.js"
cp canvas/rusion* "$(echo moodle/Ion*)/main.js"
cat >worksheet.csv <<'END'
Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last modified (grade)
Participant 11,Ana Pop,Submitted for grading,,100.00,Yes,"Sunday, 5 January 2020, 11:50 PM",-
Participant 12,Ion Rus,Submitted for grading,,100.00,Yes,"Tuesday, 7 January 2020, 9:00 AM",-
END
cat >export.csv <<'END'
Student,ID,SIS User ID,SIS Login ID,Section,Sums (555)
    Points Possible,,,,,10.00
"Pop, Ana",101,s1,apop,A,
"Rus, Ion",102,s2,irus,A,
END
printf 'name,Design,Design comment\nAna Pop,4,Clear\nIon Rus,2.5,\n' >marks.csv
cat >course.yaml <<'END'
class: moodle
language: node
args: ''
inputs: sums/in
expected: sums/res
input-names: input_*
expectedNames: ref_*
roster: worksheet.csv
checks: [{ name: Reads, command: 'grep -q readFileSync {sources}', points: 3 }]
manual: { file: marks.csv, marks: [{ name: Design, points: 5 }] }
late: { deadline: 2020-01-05 23:55, zone: Europe/Bucharest, penalty: 10%, cap: 50%, extensions: { Ion Rus: 1 day } }
END

# Written by the release.
sim check in res --update
for game in league koltsina rings quest duel; do sim rules $game -o $game.csv; done
for game in koltsina rings quest duel; do
  sim balance --game $game --games 1 --export 1 --out exported
  mv exported/game-1.yaml $game-exported.yaml
done
sim koltsina-exported.yaml koltsina.json --format json
sim rings-exported.yaml rings.json --format json --set provinces=2
sim quest-exported.yaml quest.json --format json --set goal_level=3
sim duel-exported.yaml duel.json --format json --set use_elements=1 --set turn_cap=40
sim balance duels.yaml --export 5 --out exported
mv exported/game-5* .
sim balance tune.json --out exported
mv exported/tuned.csv .
sim files quest --out content
sim files duel --out content
cat >quest-content.yaml <<'END'
game: quest
map: content/glen.txt
weapons: content/weapons.csv
armours: content/armours.csv
potions: content/potions.csv
spells: content/spells.csv
rules: { goal_level: 2 }
seats: [{ bot: greedy }]
END
cat >duel-content.yaml <<'END'
game: duel
monsters: content/monsters.txt
magics: content/magics.txt
rules: { turn_cap: 30 }
seats: [{ bot: random }, { bot: first }]
END
echo '{ game: rings, honours: [5, 9], seats: [{ bot: "search:2" }, { moves: [pass] }] }' >unfinished.yaml
for name in own-content quest-content duel-content unfinished; do sim $name.yaml $name.json --format json; done
sim cases generate --out generated
mkdir -p suite/in suite/res
for part in in res; do mv generated/$part/0[12]-* suite/$part; done
sim balance --games 100 --set knight.hp=500 --out results
sim balance --game koltsina --games 2 --shard 1/1 --out shards/balance
sim grade class/bo --inputs suite/in --expected suite/res --no-sandbox --run 'sh main.sh {input} {output}' --shard 1/1 --out shards/grade
sim pig/game.yaml pig.json --game pig/pig.mjs --format json
rm -r exported generated results/report.html shards/grade/report.html
