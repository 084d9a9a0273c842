package sim.grader;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import java.net.URI;
import java.util.*;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Modifier;
import javax.tools.*;

/** Asks javac's parser what sources declare. */
final class Parser {
    private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-Xmaxerrs", "1000000");
    /** Since Java 25, a main need be neither public nor static, and may have no parameter. */
    private static final boolean HAS_SIMPLE_MAINS = SourceVersion.latest().ordinal() >= 25;

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = javac.getStandardFileManager(null, null, null);

    /** Takes the name and the text of each source in turn. Gives an object in JSON for each; see shared-javac.ts. */
    List<String> parse(String[] words) throws Exception {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int at = 0; at < words.length; at += 2)
            sources.add(source("/" + at + "/" + words[at], words[at + 1]));
        Set<URI> broken = new HashSet<>();
        DiagnosticListener<JavaFileObject> listener = diagnostic -> {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR && diagnostic.getSource() != null)
                broken.add(diagnostic.getSource().toUri());
        };
        List<CompilationUnitTree> units = new ArrayList<>();
        ((JavacTask) javac.getTask(null, files, listener, OPTIONS, null, sources)).parse().forEach(units::add);
        Set<String> bases = new HashSet<>();
        for (CompilationUnitTree unit : units)
            for (Tree type : unit.getTypeDecls())
                if (type instanceof ClassTree && needsSubclass((ClassTree) type))
                    bases.add(((ClassTree) type).getSimpleName().toString());
        List<String> answers = new ArrayList<>();
        for (CompilationUnitTree unit : units)
            answers.add(describe(unit, bases, broken.contains(unit.getSourceFile().toUri())));
        return answers;
    }

    /** True for an abstract class whose main is not static, and which Java can therefore start only as a subclass. */
    private static boolean needsSubclass(ClassTree type) {
        return type.getModifiers().getFlags().contains(Modifier.ABSTRACT) && type.getMembers().stream().anyMatch(
            member -> isMain(member, type) && !((MethodTree) member).getModifiers().getFlags().contains(Modifier.STATIC));
    }

    private static String describe(CompilationUnitTree unit, Set<String> bases, boolean isBroken) {
        List<String> imports = new ArrayList<>(), types = new ArrayList<>(), publicTypes = new ArrayList<>();
        List<String> mains = new ArrayList<>();
        Set<String> methods = new LinkedHashSet<>();
        for (ImportTree one : unit.getImports()) imports.add(quote(one.getQualifiedIdentifier()));
        for (Tree tree : unit.getTypeDecls()) {
            if (!(tree instanceof ClassTree)) continue;
            ClassTree type = (ClassTree) tree;
            types.add(quote(type.getSimpleName()));
            if (type.getModifiers().getFlags().contains(Modifier.PUBLIC)) publicTypes.add(quote(type.getSimpleName()));
            findMains(type, type.getSimpleName().toString(), bases, mains);
            findMethods(type, type.getSimpleName().toString(), methods);
        }
        return String.format(
            "{\"package\":%s,\"imports\":%s,\"types\":%s,\"publicTypes\":%s,\"mains\":%s,\"methods\":%s,\"isBroken\":%s}",
            quote(Objects.toString(unit.getPackageName(), "")), imports, types, publicTypes, mains, methods, isBroken);
    }

    private static void findMains(ClassTree type, String name, Set<String> bases, List<String> mains) {
        boolean declares = type.getMembers().stream().anyMatch(member -> isMain(member, type));
        if (declares ? !needsSubclass(type) : bases.contains(String.valueOf(type.getExtendsClause())))
            mains.add(quote(name));
        for (Tree member : type.getMembers())
            if (member instanceof ClassTree)
                findMains((ClassTree) member, name + "$" + ((ClassTree) member).getSimpleName(), bases, mains);
    }

    /** Finds the static methods that take only strings, or one array of them. */
    private static void findMethods(ClassTree type, String name, Set<String> methods) {
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree)
                findMethods((ClassTree) member, name + "$" + ((ClassTree) member).getSimpleName(), methods);
            if (!(member instanceof MethodTree)) continue;
            MethodTree method = (MethodTree) member;
            StringBuilder types = new StringBuilder();
            for (VariableTree parameter : method.getParameters())
                types.append(String.valueOf(parameter.getType()).replace("java.lang.", "")).append(',');
            if (method.getModifiers().getFlags().contains(Modifier.STATIC)
                && types.toString().matches("(String,)*|String\\[],"))
                methods.add(Arrays.asList(quote(name), quote(method.getName())).toString());
        }
    }

    private static boolean isMain(Tree member, ClassTree owner) {
        if (!(member instanceof MethodTree)) return false;
        MethodTree method = (MethodTree) member;
        if (!method.getName().contentEquals("main") || !String.valueOf(method.getReturnType()).equals("void"))
            return false;
        Set<Modifier> flags = method.getModifiers().getFlags();
        List<? extends VariableTree> parameters = method.getParameters();
        boolean takesWords = parameters.size() == 1
            && String.valueOf(parameters.get(0).getType()).matches("(java\\.lang\\.)?String\\[]");
        if (flags.contains(Modifier.PRIVATE) || method.getBody() == null) return false;
        if (HAS_SIMPLE_MAINS) return takesWords || parameters.isEmpty();
        boolean isPublic = flags.contains(Modifier.PUBLIC) || owner.getKind() == Tree.Kind.INTERFACE;
        return takesWords && isPublic && flags.contains(Modifier.STATIC);
    }

    private static JavaFileObject source(String path, String text) throws Exception {
        return new SimpleJavaFileObject(new URI("source", null, path, null), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresErrors) {
                return text;
            }
        };
    }

    private static String quote(Object name) {
        StringBuilder json = new StringBuilder("\"");
        for (char one : name.toString().toCharArray())
            json.append(one < 128 && Character.isLetterOrDigit(one) ? one : String.format("\\u%04x", (int) one));
        return json.append('"').toString();
    }
}
