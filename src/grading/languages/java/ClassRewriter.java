package sim.grader;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Fits a program's class for the warm JVM, by changing its constant pool alone. See chapter 4 of the JVM's specification. */
final class ClassRewriter {
    private static final Pattern SHARES_STATE = Pattern.compile(
        "java/.*\\.(setDefault|intern|deleteOnExit|parallel\\w*|lookup|publicLookup)"
            + "|java/lang/System\\.((set|clear)Propert.*|getProperties|load.*|setSecurityManager|inheritedChannel)");
    /** Methods that give an object's hash. A class's own hashCode may call them, since its callers are watched. */
    private static final Pattern GIVES_HASH = Pattern.compile(
        "(?!java/lang/(String|Integer|Long|Double|Float|Character|Boolean)\\.).*\\.(hashCode|identityHashCode|deepHashCode)");
    private static final Pattern MAKES_UNWATCHED_TABLE =
        Pattern.compile("java/util/stream/Collectors\\.(toSet|toMap|toConcurrentMap|groupingBy.*)");
    private static final Pattern STREAM_PATHS = Pattern.compile("/(dev|proc)/.*");
    private static final Pattern HASH_TABLES = Pattern.compile("java/util/(Hash(Map|Set))(?![\\w$])");

    private static final int COUNT_AT = 8;
    /** The class's flags follow the pool, and its superclass stands this far after them. */
    private static final int SUPERCLASS_AT = 4, INTERFACE = 0x200;
    private static final int TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, METHOD = 10, INTERFACE_METHOD = 11, HANDLE = 15;
    private static final int FIRST_INVOKE = 0xb6, LAST_INVOKE = 0xb9;
    /** The bytes after each tag. A text has its own on top. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};

    /** The class with Harness's System.exit and Objects.hash, and with Watched's HashMap, HashSet and Object. */
    static byte[] rewrite(byte[] bytes) throws IOException {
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
            if (texts[index].equals("finalize") || STREAM_PATHS.matcher(texts[index]).matches()) Harness.giveUp();
        }
        // Two classes are added to the pool, each after its name.
        char harness = (char) (count + 1), plain = (char) (count + 3);
        boolean extendsObject = (file.getChar(end) & INTERFACE) == 0
            && texts[file.getChar(starts[file.getChar(end + SUPERCLASS_AT)] + 1)].equals("java/lang/Object");
        if (extendsObject) file.putChar(end + SUPERCLASS_AT, plain);
        Set<Integer> called = findCalledOutsideHashCode(file, starts, end, texts);
        for (int index = 1; index < count; index++) {
            int start = starts[index];
            if (start == 0 || bytes[start] != METHOD && bytes[start] != INTERFACE_METHOD) continue;
            String owner = texts[file.getChar(starts[file.getChar(start + 1)] + 1)];
            String method = owner + "." + texts[file.getChar(starts[file.getChar(start + 3)] + 1)];
            if (SHARES_STATE.matcher(method).matches() || MAKES_UNWATCHED_TABLE.matcher(method).matches())
                Harness.giveUp();
            if (called.contains(index) && GIVES_HASH.matcher(method).matches()) Harness.giveUp();
            if (method.equals("java/lang/System.exit") || method.equals("java/util/Objects.hash"))
                file.putChar(start + 1, harness);
            // A `new Object()` in the class then fails to verify, and so the case gets a process of its own.
            if (extendsObject && method.equals("java/lang/Object.<init>")) file.putChar(start + 1, plain);
        }

        ByteArrayOutputStream result = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(result);
        out.write(bytes, 0, COUNT_AT);
        out.writeShort(count + 4);
        for (int index = 1; index < count; index++) {
            if (texts[index] != null) {
                writeText(out, HASH_TABLES.matcher(texts[index]).replaceAll("sim/grader/Watched\\$$1"));
            } else if (starts[index] != 0) {
                out.write(bytes, starts[index], 1 + SIZES[bytes[starts[index]]]);
            }
        }
        writeText(out, "sim/grader/Harness");
        out.writeByte(CLASS);
        out.writeShort(count);
        writeText(out, "sim/grader/Watched$Plain");
        out.writeByte(CLASS);
        out.writeShort(count + 2);
        out.write(bytes, end, bytes.length - end);
        return result.toByteArray();
    }

    /**
     * The constants that a method reference names, or a method other than hashCode invokes. It does not tell
     * instructions from their operands, and so may find too many.
     */
    private static Set<Integer> findCalledOutsideHashCode(ByteBuffer file, int[] starts, int poolEnd, String[] texts) {
        Set<Integer> called = new HashSet<>();
        for (int start : starts) if (start != 0 && file.get(start) == HANDLE) called.add((int) file.getChar(start + 2));
        int at = poolEnd + SUPERCLASS_AT + 2;
        at += 2 + 2 * file.getChar(at);
        // The fields and then the methods: each has flags, a name, a type and attributes, of which one is the code.
        for (int lists = 0; lists < 2; lists++) {
            int members = file.getChar(at);
            for (at += 2; members > 0; members--) {
                int from = at, attributes = file.getChar(at + 6);
                for (at += 8; attributes > 0; attributes--) at += 6 + file.getInt(at + 2);
                if ((texts[file.getChar(from + 2)] + texts[file.getChar(from + 4)]).equals("hashCode()I")) continue;
                for (; from < at - 2; from++) {
                    int opcode = file.get(from) & 0xff;
                    if (opcode >= FIRST_INVOKE && opcode <= LAST_INVOKE) called.add((int) file.getChar(from + 1));
                }
            }
        }
        return called;
    }

    private static void writeText(DataOutputStream out, String text) throws IOException {
        out.writeByte(TEXT);
        out.writeShort(text.length());
        out.writeBytes(text);
    }
}
