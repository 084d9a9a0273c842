import java.io.*;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/**
 * Runs a program on one case after another, each with its classes loaded anew, and so with fresh static state.
 *
 * <p>The arguments are the class path, the main class and the program's arguments. Three lines on stdin give a case's
 * input, output and log. The answer on stdout is "ended", "failed", or "unfit" for a program that reaches for what
 * cases would share, such as threads or system properties. It keeps to Java 8.
 */
public final class Harness {
    /** The part of the library in which one case can leave nothing for the next. */
    private static final Pattern SAFE_PACKAGES = Pattern.compile(
        "java\\.(lang(\\.(annotation|invoke|runtime|reflect))?|util(\\.(function|random|regex|stream|concurrent\\.atomic))?"
            + "|io|nio(\\.(charset|file))?|math|text|time(\\.\\w+)?)\\.[^.]+");
    private static final Pattern UNSAFE_CLASSES = Pattern.compile(
        ".*\\.(Thread|ThreadGroup|Timer|Runtime|Process\\w*|ClassLoader|ServiceLoader|ResourceBundle|FileDescriptor"
            + "|Method|Field|Proxy|IO)");
    private static final Pattern UNSAFE_METHODS = Pattern.compile(
        "java/.*\\.(setDefault|intern|deleteOnExit|parallel\\w*|lookup|publicLookup)"
            + "|java/lang/System\\.((set|clear)Propert.*|getProperties|load.*|setSecurityManager|inheritedChannel)");
    private static final Pattern STREAM_PATHS = Pattern.compile("/(dev|proc)/.*");

    /** Less than a JVM's own main thread has, so that deep recursion fails here first. */
    private static final long STACK_BYTES = 256 << 10;
    /** A case that calls System.exit keeps its memory for good. */
    private static final long MOST_BYTES_KEPT = 512 << 20;

    private static final PrintStream ANSWERS = System.out;
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static volatile CompletableFuture<Boolean> endedWell;

    public static void main(String[] args) throws Exception {
        if (args.length == 0) return;
        List<URL> classPath = new ArrayList<>();
        for (String entry : args[0].split(":")) classPath.add(new File(entry).getCanonicalFile().toURI().toURL());
        URLClassLoader files = new URLClassLoader(classPath.toArray(new URL[0]), null);
        List<String> template = Arrays.asList(args).subList(2, args.length);
        BufferedReader cases = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        ANSWERS.println("ready");
        for (String input; (input = cases.readLine()) != null; ) {
            boolean ended = run(new Loader(files), args[1], template, input, cases.readLine(), cases.readLine());
            ANSWERS.println(ended ? "ended" : "failed");
            if (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > MOST_BYTES_KEPT) break;
        }
        Runtime.getRuntime().halt(0);
    }

    private static boolean run(
        Loader loader, String mainClass, List<String> template, String input, String output, String log)
        throws Exception {
        String[] args = new String[template.size()];
        for (int at = 0; at < args.length; at++)
            args[at] = template.get(at).replace("{output}", output).replace("{input}", input);
        String stdin = template.toString().contains("{input}") ? "/dev/null" : input;
        File stdout = new File(template.toString().contains("{output}") ? log : output);

        try (InputStream in = new FileInputStream(stdin);
            OutputStream out = new FileOutputStream(stdout, true);
            OutputStream err = new FileOutputStream(log, true)) {
            PrintStream printer = new PrintStream(new BufferedOutputStream(out), true);
            System.setIn(new BufferedInputStream(in));
            System.setOut(printer);
            System.setErr(new PrintStream(err, true));
            endedWell = new CompletableFuture<>();
            new Thread(null, () -> endedWell.complete(call(loader, mainClass, args)), "main", STACK_BYTES).start();
            if (!endedWell.get()) return false;
            // How much of what was never flushed a JVM loses depends on its version.
            long written = stdout.length();
            printer.flush();
            return stdout.length() == written;
        }
    }

    private static boolean call(Loader loader, String mainClass, String[] args) {
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) giveUp();
            main.setAccessible(true);
            main.invoke(null, (Object) args);
            return true;
        } catch (Throwable thrown) {
            return false;
        }
    }

    /** Stands in for System.exit. It never returns, so that no finally block gets to flush a writer. */
    public static void exit(int status) {
        endedWell.complete(status == 0);
        new CompletableFuture<Void>().join();
    }

    private static void giveUp() {
        ANSWERS.println("unfit");
        Runtime.getRuntime().halt(0);
    }

    private static final class Loader extends ClassLoader {
        private final URLClassLoader files;

        Loader(URLClassLoader files) {
            super(getSystemClassLoader().getParent());
            this.files = files;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> loaded = super.loadClass(name, resolve);
            if (loaded.getClassLoader() == this || loaded == Harness.class) return loaded;
            if (!SAFE_PACKAGES.matcher(name).matches() || UNSAFE_CLASSES.matcher(name).matches()) giveUp();
            return loaded;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            URL file = CLASSES.containsKey(name) ? null : findResource(name.replace('.', '/') + ".class");
            if (name.equals("Harness") && file == null) return Harness.class;
            try {
                if (name.equals("Harness")) giveUp();
                if (file != null) CLASSES.put(name, rewritten(read(file)));
            } catch (IOException | RuntimeException unreadable) {
                giveUp();
            }
            byte[] bytes = CLASSES.get(name);
            if (bytes == null) throw new ClassNotFoundException(name);
            return defineClass(name, bytes, 0, bytes.length);
        }

        @Override
        protected URL findResource(String name) {
            return files.findResource(name);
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

    // The constant pool of a class file is laid out in section 4.4 of the JVM's specification.
    private static final int COUNT_AT = 8;
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, INTERFACE_METHOD = 11;
    /** The bytes after each tag. A text has its own on top. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** A class whose calls of System.exit come to this one's instead. */
    private static byte[] rewritten(byte[] bytes) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(COUNT_AT);
        int[] starts = new int[count];
        String[] texts = new String[count];
        int end = COUNT_AT + 2;
        for (int index = 1; index < count; index++) {
            int tag = bytes[end];
            starts[index] = end;
            end += 1 + SIZES[tag];
            if (tag == LONG || tag == DOUBLE) index++;
            if (tag != TEXT) continue;
            texts[index] = new String(bytes, end, file.getChar(end - 2), StandardCharsets.ISO_8859_1);
            end += texts[index].length();
            if (texts[index].equals("finalize") || STREAM_PATHS.matcher(texts[index]).matches()) giveUp();
        }
        for (int start : starts) {
            if (start == 0 || bytes[start] != METHOD && bytes[start] != INTERFACE_METHOD) continue;
            String owner = texts[file.getChar(starts[file.getChar(start + 1)] + 1)];
            String method = owner + "." + texts[file.getChar(starts[file.getChar(start + 3)] + 1)];
            if (UNSAFE_METHODS.matcher(method).matches()) giveUp();
            if (method.equals("java/lang/System.exit")) file.putChar(start + 1, (char) (count + 1));
        }
        file.putChar(COUNT_AT, (char) (count + 2));

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, end);
        out.writeByte(TEXT);
        out.writeUTF("Harness");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }
}
