package sim.grader;

import java.io.Serializable;
import java.util.*;
import java.util.function.*;

/**
 * Hash tables that give up the warm JVM as soon as a program could see an order that identity hashes decide: when one
 * table has both been walked and held a key such as an enum or a plain object. Looking keys up is the same in any JVM.
 *
 * <p>Giving all objects one hash, in both ways of running, would do too. But a right program with a large set of
 * objects would then run out of time.
 */
public final class Watched {
    static boolean hashesByValue(Object key) {
        return key == null || key instanceof String || key instanceof Integer || key instanceof Long
            || key instanceof Character || key instanceof Double || key instanceof Float || key instanceof Boolean;
    }

    private static final class Watch implements Serializable {
        private boolean isWalked;
        private boolean hasObjectKey;

        void noteWalk() {
            isWalked = true;
            if (hasObjectKey) Harness.giveUp();
        }

        <Key> Key noteKey(Key key) {
            hasObjectKey |= !hashesByValue(key);
            if (hasObjectKey && isWalked) Harness.giveUp();
            return key;
        }
    }

    /** The superclass of a program's classes in place of Object, whose toString shows the identity hash. */
    public static class Plain {
        @Override public String toString() { Harness.giveUp(); return ""; }
    }

    public static class HashMap<K, V> extends java.util.HashMap<K, V> {
        private final Watch watch = new Watch();

        public HashMap() {}
        public HashMap(int capacity) { super(capacity); }
        public HashMap(int capacity, float load) { super(capacity, load); }
        public HashMap(Map<? extends K, ? extends V> other) { super(other); other.keySet().forEach(watch::noteKey); }

        @Override public V put(K key, V value) { return super.put(watch.noteKey(key), value); }
        @Override public V putIfAbsent(K key, V value) { return super.putIfAbsent(watch.noteKey(key), value); }

        @Override public void putAll(Map<? extends K, ? extends V> other) {
            other.keySet().forEach(watch::noteKey);
            super.putAll(other);
        }

        @Override public V computeIfAbsent(K key, Function<? super K, ? extends V> make) {
            return super.computeIfAbsent(watch.noteKey(key), make);
        }

        @Override public V compute(K key, BiFunction<? super K, ? super V, ? extends V> change) {
            return super.compute(watch.noteKey(key), change);
        }

        @Override public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> join) {
            return super.merge(watch.noteKey(key), value, join);
        }

        @Override public Set<K> keySet() { watch.noteWalk(); return super.keySet(); }
        @Override public Collection<V> values() { watch.noteWalk(); return super.values(); }
        @Override public Set<Map.Entry<K, V>> entrySet() { watch.noteWalk(); return super.entrySet(); }
        @Override public void forEach(BiConsumer<? super K, ? super V> use) { watch.noteWalk(); super.forEach(use); }

        @Override public void replaceAll(BiFunction<? super K, ? super V, ? extends V> change) {
            watch.noteWalk();
            super.replaceAll(change);
        }
    }

    public static class HashSet<E> extends java.util.HashSet<E> {
        private final Watch watch = new Watch();

        public HashSet() {}
        public HashSet(int capacity) { super(capacity); }
        public HashSet(int capacity, float load) { super(capacity, load); }
        public HashSet(Collection<? extends E> other) { super(other); other.forEach(watch::noteKey); }

        /** There is no watch yet while the constructor of java.util.HashSet adds the first elements. */
        @Override public boolean add(E element) { return super.add(watch == null ? element : watch.noteKey(element)); }

        @Override public Iterator<E> iterator() { watch.noteWalk(); return super.iterator(); }
        @Override public Spliterator<E> spliterator() { watch.noteWalk(); return super.spliterator(); }
        @Override public Object[] toArray() { watch.noteWalk(); return super.toArray(); }
        @Override public <T> T[] toArray(T[] array) { watch.noteWalk(); return super.toArray(array); }
    }
}
