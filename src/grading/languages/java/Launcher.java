package sim.grader;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.*;

/**
 * Starts a program in a static method that takes strings, as `java` starts one in a main. The arguments are the
 * method, as in `app.Game#play`, and then the strings.
 */
public final class Launcher {
    private static final String GRADERS_CLASSES =
        "(sim\\.grader|(java\\.lang|jdk\\.internal|sun)\\.reflect)\\..*|java\\.lang\\.Thread";

    public static void main(String[] args) throws Throwable {
        try {
            call(Launcher.class.getClassLoader(), args[0], Arrays.copyOfRange(args, 1, args.length));
        } catch (NoSuchMethodException missing) {
            System.err.println(missing.getMessage());
            System.exit(1);
        } catch (InvocationTargetException wrapper) {
            throw withoutGrader(wrapper.getCause());
        }
    }

    /** Among overloads, one with a parameter for each string wins over one that takes them as an array. */
    static void call(ClassLoader loader, String start, String[] words) throws ReflectiveOperationException {
        String[] names = start.split("#");
        Class<?> owner = Class.forName(names[0], false, loader);
        Class<?>[] strings = Collections.nCopies(words.length, String.class).toArray(new Class<?>[0]);
        Method each = findStatic(owner, names[1], strings), all = findStatic(owner, names[1], String[].class);
        if (each == null && all == null)
            throw new NoSuchMethodException(String.format(
                "There is no static %s.%s(%s) to take the program's arguments.",
                names[0], names[1], String.join(", ", Collections.nCopies(words.length, "String"))));
        if (each != null) each.invoke(null, (Object[]) words);
        else all.invoke(null, (Object) words);
    }

    private static Method findStatic(Class<?> owner, String name, Class<?>... parameters) {
        try {
            Method method = owner.getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return Modifier.isStatic(method.getModifiers()) ? method : null;
        } catch (NoSuchMethodException missing) {
            return null;
        }
    }

    /** Cuts the grader's frames off the end of each trace, so that a student reads only of their own code. */
    static Throwable withoutGrader(Throwable thrown) {
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable one = thrown; one != null && seen.add(one); one = one.getCause()) {
            StackTraceElement[] trace = one.getStackTrace();
            int end = trace.length;
            while (end > 1 && trace[end - 1].getClassName().matches(GRADERS_CLASSES)) end--;
            one.setStackTrace(Arrays.copyOf(trace, end));
        }
        return thrown;
    }
}
