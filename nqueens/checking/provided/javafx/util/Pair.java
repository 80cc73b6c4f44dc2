// LeetCode provides JavaFX's Pair, which a plain JDK lacks.
package javafx.util;

public class Pair<K, V> extends java.util.AbstractMap.SimpleImmutableEntry<K, V> {
    public Pair(K key, V value) {
        super(key, value);
    }
}
