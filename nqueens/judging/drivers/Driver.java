// Java's driver. __init__.py has the protocol. The class path is one folder.
package nqueens_judge;

import java.io.*;
import java.lang.annotation.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

public class Driver {
    @Retention(RetentionPolicy.RUNTIME)
    public @interface WasPublic {}

    static final List<String> METHODS =
        Arrays.asList("solveNQueens", "totalNQueens", "solve_n_queens", "total_n_queens");

    public static void main(String[] arguments) throws Exception {
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> sayWhere(main)));
        try {
            String replies = System.getenv("JUDGE_REPLIES");
            if (replies == null) runWhole(arguments);
            else serve(new PrintStream(new FileOutputStream(replies, true), true, "UTF-8"));
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            wrapper.getCause().printStackTrace();
            Runtime.getRuntime().halt(1);
        }
    }

    static void sayWhere(Thread main) {
        StackTraceElement[] frames = main.getStackTrace();
        for (StackTraceElement frame : frames)
            if (frame.getClassName().equals("java.lang.Shutdown")) return; // it chose to exit
        for (StackTraceElement frame : frames) System.err.println("\tat " + frame);
    }

    static void runWhole(String[] arguments) throws Exception {
        List<Method> methods = declared(); // several classes may have a main
        methods.sort(Comparator.comparing(m -> -m.getParameterCount())); // Java 25 runs main() too
        methods.sort(Comparator.comparing(m -> !m.getDeclaringClass().isAnnotationPresent(WasPublic.class)));
        methods.removeIf(method -> !method.getName().equals("main"));
        methods.removeIf(method -> !takes(method, String[].class) && method.getParameterCount() > 0);
        if (!methods.isEmpty()) call(methods.get(0), arguments);
    }

    static void serve(PrintStream replies) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        Map<String, Method> methods = new TreeMap<>();
        for (Method method : declared()) {
            boolean answers = !Arrays.asList(void.class, boolean.class).contains(method.getReturnType());
            if (METHODS.contains(method.getName()) && answers && takes(method, int.class))
                methods.put(method.getDeclaringClass().getSimpleName() + "." + method.getName(), method);
        }
        reply(replies, "{\"methods\": " + json(methods.keySet()) + "}");
        for (String line; (line = requests.readLine()) != null; ) {
            String[] words = line.split(" ");
            Object value = call(methods.get(words[0]), Integer.valueOf(words[1]));
            reply(replies, "{\"value\": " + json(value) + "}");
        }
    }

    static void reply(PrintStream replies, String line) {
        System.out.print("\036end of call\036");
        System.out.flush();
        replies.println(line);
    }

    static List<Method> declared() throws Exception {
        List<Method> methods = new ArrayList<>();
        Path here = Paths.get(System.getProperty("java.class.path"));
        for (Object file : Files.walk(here).sorted().toArray()) {
            String name = here.relativize((Path) file).toString().replace(File.separatorChar, '.');
            if (!name.endsWith(".class") || name.startsWith("nqueens_judge.")) continue;
            name = name.substring(0, name.lastIndexOf('.'));
            Class<?> kind = Class.forName(name, false, Driver.class.getClassLoader());
            if (kind.isAnonymousClass()) continue;
            for (Method method : kind.getDeclaredMethods())
                if (!Modifier.isAbstract(method.getModifiers())) methods.add(method);
        }
        return methods;
    }

    static boolean takes(Method method, Class<?> kind) {
        return Arrays.equals(method.getParameterTypes(), new Class<?>[] {kind});
    }

    static Object call(Method method, Object argument) throws Exception {
        method.setAccessible(true);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        Object owner = isStatic ? null : instance(method.getDeclaringClass(), argument);
        return method.getParameterCount() == 0 ? method.invoke(owner) : method.invoke(owner, argument);
    }

    // A constructor may want n and, in an inner class, an instance of the outer one.
    static Object instance(Class<?> kind, Object n) throws Exception {
        if (kind == int.class) return n;
        Constructor<?> simplest = Collections.min(
            Arrays.asList(kind.getDeclaredConstructors()),
            Comparator.comparingInt(Constructor::getParameterCount));
        List<Object> arguments = new ArrayList<>();
        for (Class<?> wanted : simplest.getParameterTypes()) arguments.add(instance(wanted, n));
        simplest.setAccessible(true);
        return simplest.newInstance(arguments.toArray());
    }

    static String json(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean)
            return String.valueOf(value);
        StringJoiner items = new StringJoiner(",", "[", "]");
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) items.add(json(item));
            return items.toString();
        }
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(json(Array.get(value, i)));
            return items.toString();
        }
        StringBuilder text = new StringBuilder("\"");
        for (char c : value.toString().toCharArray())
            if (c < ' ' || c == '"' || c == '\\') text.append(String.format("\\u%04x", (int) c));
            else text.append(c);
        return text.append('"').toString();
    }
}
