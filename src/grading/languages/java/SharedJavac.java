package sim.grader;

import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.FutureTask;
import javax.tools.ToolProvider;

/**
 * One javac for a whole class, since starting it takes longer than compiling a submission. It runs no code of theirs,
 * and keeps nothing of one request for the next.
 *
 * <p>A line on stdin is a request, as words in Base64 with a space between them. "parse" is followed by what Parser
 * takes, and "compile" by javac's arguments. The answer is one line: Parser's JSON, or javac's exit status.
 */
public final class SharedJavac {
    /** Less than javac has in a JVM of its own, so that code which is nested too deeply fails here first. */
    private static final long STACK_BYTES = 256 << 10;
    private static final int REFUSED = 2;

    public static void main(String[] args) throws Exception {
        boolean isSameJavac = readOwnVersion() == (int) Double.parseDouble(System.getProperty("java.class.version"));
        Parser parser = new Parser();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String line; (line = requests.readLine()) != null; ) {
            String[] request = Arrays.stream(line.split(" ", -1)).map(SharedJavac::decode).toArray(String[]::new);
            String[] words = Arrays.copyOfRange(request, 1, request.length);
            if (request[0].equals("parse")) System.out.println(parser.parse(words));
            else System.out.println(isSameJavac ? compile(words) : REFUSED);
        }
    }

    /** The version of the `javac` command, which compiled this class. `java` may be another JDK's. */
    private static int readOwnVersion() throws IOException {
        try (DataInputStream file = new DataInputStream(SharedJavac.class.getResourceAsStream("SharedJavac.class"))) {
            return (int) (file.readLong() & 0xffff);
        }
    }

    private static int compile(String[] arguments) throws Exception {
        // The messages go to stderr, which nobody reads: a student gets those of a javac of their own.
        FutureTask<Integer> task =
            new FutureTask<>(() -> ToolProvider.getSystemJavaCompiler().run(null, System.err, System.err, arguments));
        new Thread(null, task, "javac", STACK_BYTES).start();
        return task.get();
    }

    private static String decode(String word) {
        return new String(Base64.getDecoder().decode(word), StandardCharsets.UTF_8);
    }
}
