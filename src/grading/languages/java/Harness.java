package sim.grader;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Runs a program on one case after another, each with its classes loaded anew, and so with fresh static state.
 *
 * <p>The arguments are the class path, the main class or Launcher's method, and the program's arguments. Three lines on
 * stdin give a case's input, output and log. The answer on stdout is "ended", "threw", "failed", or "unfit" for a
 * program that reaches for what cases would share, such as threads or system properties, or that could see an object's
 * identity hash, which differs from the one in a JVM of its own. All of these classes keep to Java 8.
 *
 * <p>The property sim.shared names jars of the teacher's that are loaded once and not watched. A library such as
 * Jackson works by reflection, and takes a hundred times as long to load as to run.
 */
public final class Harness {
    private static final String OWN_PACKAGE = "sim.grader.";
    /** The part of the library in which one case can leave nothing for the next. */
    private static final Pattern SAFE_CLASSES = Pattern.compile(
        "java\\.(lang(\\.(annotation|invoke|runtime|reflect))?|util(\\.(function|random|regex|stream|concurrent\\.atomic))?"
            + "|io|nio(\\.(charset|file))?|math|text|time(\\.\\w+)?)\\.[^.]+"
            + "|java\\.beans\\.PropertyChange(Support|Listener|Event)");
    private static final Pattern UNSAFE_CLASSES = Pattern.compile(
        ".*\\.(Thread|ThreadGroup|Timer|Runtime|Process\\w*|ClassLoader|ServiceLoader|ResourceBundle|FileDescriptor"
            + "|Method|Field|Proxy|IO|Hashtable|Properties|IdentityHashMap|WeakHashMap)");

    /** Less than a JVM's own main thread has, so that deep recursion fails here first. */
    private static final long STACK_BYTES = 256 << 10;
    /** A case that calls System.exit keeps its memory for good. */
    private static final long MOST_BYTES_KEPT = 512 << 20;

    private static final PrintStream ANSWERS = System.out;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** The JVM's own, and the main thread of each case. */
    private static final Set<Thread> KNOWN_THREADS = Collections.newSetFromMap(new WeakHashMap<>());
    private static volatile CompletableFuture<String> ending;

    public static void main(String[] args) throws Exception {
        URLClassLoader files = open(args[0]), shared = open(System.getProperty("sim.shared", ""));
        List<String> template = Arrays.asList(args).subList(2, args.length);
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        KNOWN_THREADS.addAll(listThreads());
        ANSWERS.println("ready");
        for (String input; (input = cases.readLine()) != null; ) {
            ANSWERS.println(run(new Loader(files, shared), args[1], template, input, cases.readLine(), cases.readLine()));
            if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > MOST_BYTES_KEPT) break;
        }
        Runtime.getRuntime().halt(0);
    }

    private static URLClassLoader open(String classPath) throws IOException {
        List<URL> entries = new ArrayList<>();
        for (String entry : classPath.split(":"))
            if (!entry.isEmpty()) entries.add(new File(entry).getCanonicalFile().toURI().toURL());
        return new URLClassLoader(entries.toArray(new URL[0]), ClassLoader.getSystemClassLoader().getParent());
    }

    private static String run(
        Loader loader, String start, List<String> template, String input, String output, String log)
        throws Exception {
        String[] args = new String[template.size()];
        for (int at = 0; at < args.length; at++)
            args[at] = template.get(at)
                .replace("{output}", output).replace("{input}", input).replace("{name}", new File(input).getName());
        String stdin = template.toString().contains("{input}") ? "/dev/null" : input;
        File stdout = new File(template.toString().contains("{output}") ? log : output);

        try (InputStream in = new FileInputStream(stdin);
            OutputStream out = new FileOutputStream(stdout, true);
            OutputStream err = new FileOutputStream(log, true)) {
            PrintStream printer = new PrintStream(new BufferedOutputStream(out), true);
            System.setIn(new BufferedInputStream(in));
            System.setOut(printer);
            System.setErr(new PrintStream(err, true));
            ending = new CompletableFuture<>();
            Thread main =
                new Thread(null, () -> ending.complete(call(loader, start, args)), "main", STACK_BYTES);
            KNOWN_THREADS.add(main);
            main.setContextClassLoader(loader);
            main.start();
            String answer = ending.get();
            // A thread that outlived its case could change the files that the grader is about to read.
            if (!KNOWN_THREADS.containsAll(listThreads())) giveUp();
            if (!answer.equals("ended")) return answer;
            // How much of what was never flushed a JVM loses depends on its version.
            long written = stdout.length();
            printer.flush();
            return stdout.length() == written ? "ended" : "failed";
        }
    }

    private static String call(Loader loader, String start, String[] args) {
        try {
            if (start.contains("#")) {
                Launcher.call(loader, start, args);
                return "ended";
            }
            Method main = Class.forName(start, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) giveUp();
            main.setAccessible(true);
            main.invoke(null, (Object) args);
            return "ended";
        } catch (InvocationTargetException wrapper) {
            // An Error may come from the small stack, or from the memory that earlier cases keep.
            if (wrapper.getCause() instanceof Error) return "failed";
            return report(wrapper.getCause());
        } catch (Throwable thrown) {
            return "failed";
        }
    }

    /** Prints an exception as a JVM of its own would. The program's own code may run for that, and throw again. */
    private static String report(Throwable thrown) {
        try {
            System.err.print("Exception in thread \"main\" ");
            Launcher.withoutGrader(thrown).printStackTrace();
            return "threw";
        } catch (Throwable again) {
            return "failed";
        }
    }

    /** Unlike Thread.getAllStackTraces, this does not stop the whole JVM. */
    private static List<Thread> listThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) root = root.getParent();
        Thread[] threads = new Thread[root.activeCount() + 1];
        return Arrays.asList(threads).subList(0, root.enumerate(threads));
    }

    /** Stands in for System.exit. It never returns, so that no finally block gets to flush a writer. */
    public static void exit(int status) {
        ending.complete(status == 0 ? "ended" : "failed");
        new CompletableFuture<Void>().join();
    }

    /** Stands in for Objects.hash, which editors put in a generated hashCode. */
    public static int hash(Object... values) {
        if (values != null && !Arrays.stream(values).allMatch(Watched::hashesByValue)) giveUp();
        return Objects.hash(values);
    }

    static void giveUp() {
        ANSWERS.println("unfit");
        Runtime.getRuntime().halt(0);
    }

    private static final class Loader extends ClassLoader {
        private final URLClassLoader files, shared;

        Loader(URLClassLoader files, URLClassLoader shared) {
            super(getSystemClassLoader().getParent());
            this.files = files;
            this.shared = shared;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = super.loadClass(name, resolve);
            ClassLoader owner = loaded.getClassLoader();
            if (owner == this || owner == shared || name.startsWith(OWN_PACKAGE)) return loaded;
            if (!SAFE_CLASSES.matcher(name).matches() || UNSAFE_CLASSES.matcher(name).matches()) giveUp();
            return loaded;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            String path = name.replace('.', '/') + ".class";
            URL file = CLASSES.containsKey(name) ? null : files.findResource(path);
            if (name.startsWith(OWN_PACKAGE) && file == null) return Class.forName(name);
            try {
                // In a JVM of its own, the library too would use the program's class in place of its own.
                if (name.startsWith(OWN_PACKAGE) || file != null && shared.findResource(path) != null) giveUp();
                if (file != null) CLASSES.put(name, ClassRewriter.rewrite(read(file)));
            } catch (IOException | RuntimeException unreadable) {
                giveUp();
            }
            byte[] bytes = CLASSES.get(name);
            return bytes == null ? shared.loadClass(name) : defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected URL findResource(String name) {
            URL inJar = shared.findResource(name);
            return inJar == null ? files.findResource(name) : inJar;
        }
    }

    private static byte[] read(URL file) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (InputStream in = file.openStream()) {
            byte[] chunk = new byte[8192];
            for (int length; (length = in.read(chunk)) > 0; ) bytes.write(chunk, 0, length);
        }
        return bytes.toByteArray();
    }
}
