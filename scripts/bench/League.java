import java.io.*;
import java.util.*;

/** Stage 2 of League as a student might write it. grading.ts plants mistakes in it, by replacing some of its text. */
public class League {
  static final String CLASSES = "KPRW";
  static final int KNIGHT = 0, WIZARD = 3;
  static final List<Hero> heroes = new ArrayList<>();
  static String[] map;
  static PrintWriter out;

  abstract static class Hero {
    final int id = heroes.size();
    final float[][] modifiers;
    int kind, row, column, level, xp, hp, effectDamage, effectRounds;
    boolean stuns;

    Hero(float[] first, float[] second) { modifiers = new float[][] {first, second}; }

    /** Both abilities' damage before modifiers. */
    abstract float[] listBases();
    abstract void applyStrategy();
    abstract void leaveEffect(Hero victim);

    int attack(Hero victim) { return hit(0, listBases()[0], victim) + hit(1, listBases()[1], victim); }
    void countFight() {}
    int getMaxHp() { return new int[] {900, 500, 600, 400}[kind] + level * new int[] {80, 50, 40, 30}[kind]; }
    boolean isAlive() { return hp > 0; }
    boolean isAt(int row, int column) { return this.row == row && this.column == column; }
    float getLandBonus() { return isAtHome() ? new float[] {1.15f, 1.25f, 1.15f, 1.1f}[kind] : 1; }
    int addLand(float base) { return Math.round(base * getLandBonus()); }
    int hit(int ability, float base, Hero victim) { return Math.round(addLand(base) * modifiers[ability][victim.kind]); }
    String getName() { return getClass().getSimpleName() + " " + id; }

    boolean isAtHome() {
      return row >= 0 && row < map.length && column >= 0 && column < map[0].length()
          && map[row].charAt(column) == "LVWD".charAt(kind);
    }

    void suffer(int damage, int rounds, boolean stuns) {
      effectDamage = damage;
      effectRounds = rounds;
      this.stuns = stuns;
    }

    void shift(float amount) {
      for (int ability = 0; ability < 2; ability++)
        for (int other = 0; other < 4; other++)
          if (kind != KNIGHT || ability != 0 || other != KNIGHT) modifiers[ability][other] += amount;
    }

    void choose(int low, int high, int cost, float boost, int gain, float loss) {
      if (hp > getMaxHp() / low && hp < getMaxHp() / high) {
        hp -= hp / cost;
        shift(boost);
      } else if (hp < getMaxHp() / low) {
        hp += hp / gain;
        shift(-loss);
      }
    }

    void gain(int points) {
      for (xp += points; xp >= 250 + 50 * level; ) {
        out.println(getName() + " reached level " + ++level);
        if (isAlive()) hp = getMaxHp();
      }
    }

    void takeTurn(char move) {
      boolean isStunned = stuns && effectRounds > 0;
      if (effectRounds > 0) {
        effectRounds--;
        hp -= effectDamage;
      }
      if (!isAlive() || isStunned) return;
      applyStrategy();
      row += move == 'D' ? 1 : move == 'U' ? -1 : 0;
      column += move == 'R' ? 1 : move == 'L' ? -1 : 0;
    }
  }

  static class Knight extends Hero {
    Knight() { super(new float[] {1, 1.1f, 1.15f, 0.8f}, new float[] {1.2f, 0.9f, 0.8f, 1.05f}); }
    float[] listBases() { return new float[] {200 + 30 * level, 100 + 40 * level}; }
    void applyStrategy() { choose(3, 2, 5, 0.5f, 4, 0.2f); }
    void leaveEffect(Hero victim) { victim.suffer(0, 1, true); }

    int attack(Hero victim) {
      int limit = Math.round(Math.min(0.4f, 0.2f + 0.01f * level) * victim.getMaxHp());
      return victim.hp < limit ? victim.hp + hit(1, listBases()[1], victim) : super.attack(victim);
    }
  }

  static class Pyromancer extends Hero {
    Pyromancer() { super(new float[] {1.2f, 0.9f, 0.8f, 1.05f}, new float[] {1.2f, 0.9f, 0.8f, 1.05f}); }
    float[] listBases() { return new float[] {350 + 50 * level, 150 + 20 * level}; }
    void applyStrategy() { choose(4, 3, 4, 0.7f, 3, 0.3f); }
    void leaveEffect(Hero victim) { victim.suffer(hit(1, 50 + 30 * level, victim), 2, false); }
  }

  static class Rogue extends Hero {
    int fights;

    Rogue() { super(new float[] {0.9f, 1.25f, 1.2f, 1.25f}, new float[] {0.8f, 1.2f, 0.9f, 1.25f}); }
    void applyStrategy() { choose(7, 5, 7, 0.4f, 2, 0.1f); }
    void leaveEffect(Hero victim) { victim.suffer(hit(1, listBases()[1], victim), isAtHome() ? 6 : 3, true); }
    void countFight() { fights++; }

    float[] listBases() {
      return new float[] {(200 + 20 * level) * (isAtHome() && fights % 3 == 0 ? 1.5f : 1), 40 + 10 * level};
    }
  }

  static class Wizard extends Hero {
    Wizard() { super(new float[] {1.2f, 0.9f, 0.8f, 1.05f}, new float[] {1.4f, 1.3f, 1.2f, 0}); }
    float[] listBases() { return new float[] {0.2f + 0.05f * level, Math.min(0.7f, 0.35f + 0.02f * level)}; }
    void applyStrategy() { choose(4, 2, 10, 0.6f, 5, 0.2f); }
    void leaveEffect(Hero victim) {}

    int attack(Hero victim) {
      float pool = Math.min(0.3f * victim.getMaxHp(), victim.hp);
      int drain = Math.round(listBases()[0] * modifiers[0][victim.kind] * getLandBonus() * pool);
      if (victim.kind == WIZARD) return drain;
      int taken = victim.addLand(victim.listBases()[0]) + victim.addLand(victim.listBases()[1]);
      return drain + Math.round(listBases()[1] * taken * getLandBonus() * modifiers[1][victim.kind]);
    }
  }

  enum Angel {
    DamageAngel(new float[] {0.15f, 0.2f, 0.3f, 0.4f}),
    DarkAngel(null, -40, -30, -10, -20),
    Dracula(new float[] {-0.2f, -0.3f, -0.1f, -0.4f}, -60, -40, -35, -20),
    GoodBoy(new float[] {0.4f, 0.5f, 0.4f, 0.3f}, 20, 30, 40, 50),
    LevelUpAngel(new float[] {0.1f, 0.2f, 0.15f, 0.25f}) {
      void give(Hero hero) { hero.gain(250 + 50 * hero.level - hero.xp); }
    },
    LifeGiver(null, 100, 80, 90, 120),
    SmallAngel(new float[] {0.1f, 0.15f, 0.05f, 0.1f}, 10, 15, 20, 25),
    Spawner(null, 200, 150, 180, 120) {
      void give(Hero hero) {
        hero.hp = amounts[hero.kind];
        out.println("Player " + hero.getName() + " was brought to life by an angel");
      }
    },
    TheDoomer(null) {
      void give(Hero hero) { hero.hp = 0; }
    },
    XPAngel(null, 45, 50, 40, 60) {
      void give(Hero hero) { hero.gain(amounts[hero.kind]); }
    };

    final float[] shifts;
    final int[] amounts;

    Angel(float[] shifts, int... amounts) {
      this.shifts = shifts;
      this.amounts = amounts;
    }

    void give(Hero hero) {
      if (amounts.length > 0) hero.hp = Math.min(hero.getMaxHp(), hero.hp + amounts[hero.kind]);
    }

    void descend(int row, int column) {
      out.println("Angel " + this + " was spawned at " + row + " " + column);
      for (Hero hero : heroes) {
        if (!hero.isAt(row, column) || hero.isAlive() == (this == Spawner)) continue;
        boolean isHarmful = this == DarkAngel || this == Dracula || this == TheDoomer;
        out.println(this + (isHarmful ? " hit " : " helped ") + hero.getName());
        if (shifts != null) hero.shift(shifts[hero.kind]);
        give(hero);
        if (!hero.isAlive()) out.println("Player " + hero.getName() + " was killed by an angel");
      }
    }
  }

  static void fight(Hero a, Hero b) {
    int toB = a.attack(b), toA = b.attack(a), lead = a.level - b.level;
    a.leaveEffect(b);
    b.leaveEffect(a);
    a.countFight();
    b.countFight();
    a.hp -= toA;
    b.hp -= toB;
    if (!b.isAlive()) out.println("Player " + b.getName() + " was killed by " + a.getName());
    if (!a.isAlive()) out.println("Player " + a.getName() + " was killed by " + b.getName());
    if (!b.isAlive()) a.gain(Math.max(0, 200 - 40 * lead));
    if (!a.isAlive()) b.gain(Math.max(0, 200 + 40 * lead));
  }

  static void playRound(String moves, Scanner angels) {
    for (Hero hero : heroes) if (hero.isAlive()) hero.takeTurn(moves.charAt(hero.id));
    for (Hero a : heroes)
      for (Hero b : heroes)
        if (a.id < b.id && a.isAlive() && b.isAlive() && a.isAt(b.row, b.column)) fight(a, b);
    for (int left = angels.nextInt(); left > 0; left--) {
      String[] fields = angels.next().split(",");
      Angel.valueOf(fields[0]).descend(Integer.parseInt(fields[1]), Integer.parseInt(fields[2]));
    }
  }

  public static void main(String[] args) throws IOException {
    Scanner in = new Scanner(new File(args[0]));
    out = new PrintWriter(args[1]);
    map = new String[in.nextInt()];
    in.nextInt();
    for (int row = 0; row < map.length; row++) map[row] = in.next();
    for (int left = in.nextInt(); left > 0; left--) {
      int kind = CLASSES.indexOf(in.next());
      Hero hero = kind == 0 ? new Knight() : kind == 1 ? new Pyromancer() : kind == 2 ? new Rogue() : new Wizard();
      hero.kind = kind;
      hero.row = in.nextInt();
      hero.column = in.nextInt();
      hero.hp = hero.getMaxHp();
      heroes.add(hero);
    }
    String[] moves = new String[in.nextInt()];
    for (int round = 0; round < moves.length; round++) moves[round] = in.next();
    for (int round = 0; round < moves.length; round++) {
      out.println("~~ Round " + (round + 1) + " ~~");
      playRound(moves[round], in);
      out.println();
    }
    out.println("~~ Results ~~");
    for (Hero hero : heroes) {
      String state = hero.level + " " + hero.xp + " " + hero.hp + " " + hero.row + " " + hero.column;
      out.println(CLASSES.charAt(hero.kind) + " " + (hero.isAlive() ? state : "dead"));
    }
    out.close();
  }
}
