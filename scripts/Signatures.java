import java.lang.reflect.*;
import java.util.*;
import java.util.stream.*;

/** Prints the table that hadoopy/port/resolve/library.py reads, for the named classes and all that they inherit from. */
public class Signatures {
    static final Map<String, Class<?>> CLASSES = new TreeMap<>();

    public static void main(String[] names) {
        for (String name : names) {
            try {
                add(Class.forName(name, false, Signatures.class.getClassLoader()), true);
            } catch (ClassNotFoundException hadoopysOwn) {
                // Java has no such class.
            }
        }
        CLASSES.values().forEach(Signatures::print);
    }

    static void add(Class<?> cls, boolean withNested) {
        if (cls == null) return;
        if (CLASSES.put(cls.getName(), cls) == null) supertypes(cls).forEach(each -> add(each, false));
        if (withNested) for (Class<?> nested : cls.getDeclaredClasses()) if (visible(nested.getModifiers())) add(nested, true);
    }

    static Stream<Class<?>> supertypes(Class<?> cls) {
        return Stream.concat(Stream.ofNullable(cls.getSuperclass()), Stream.of(cls.getInterfaces()));
    }

    static Stream<Class<?>> ancestors(Class<?> cls) {
        return supertypes(cls).flatMap(each -> Stream.concat(Stream.of(each), ancestors(each)));
    }

    static boolean visible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    static void print(Class<?> cls) {
        Type superclass = cls.isInterface() ? Object.class : cls.getGenericSuperclass();
        String supertypes = types(Stream.concat(Stream.ofNullable(superclass), Stream.of(cls.getGenericInterfaces())), " ");
        String kind = (cls.isInterface() ? "i" : cls.isEnum() ? "e" : "") + (Modifier.isStatic(cls.getModifiers()) ? "s" : "");
        System.out.println(String.join("\t", type(cls), kind, variables(cls), supertypes));
        Set<String> lines = new TreeSet<>();
        for (Field field : cls.getDeclaredFields()) {
            if (!visible(field.getModifiers())) continue;
            String flags = (Modifier.isStatic(field.getModifiers()) ? "s" : "") + (Modifier.isFinal(field.getModifiers()) ? "f" : "");
            lines.add(String.join("\t", field.getName(), flags + (field.isEnumConstant() ? "e" : ""), type(field.getGenericType())));
        }
        for (Constructor<?> each : cls.getDeclaredConstructors()) if (visible(each.getModifiers())) lines.add(line("new", each, void.class));
        for (Method each : cls.getDeclaredMethods()) {
            if (visible(each.getModifiers()) && !each.isSynthetic() && !repeats(each)) lines.add(line(each.getName(), each, each.getGenericReturnType()));
        }
        lines.forEach(line -> System.out.println("\t" + line));
    }

    static boolean repeats(Method method) {
        Class<?> cls = method.getDeclaringClass();
        return !cls.isInterface() && !Modifier.isStatic(method.getModifiers()) && ancestors(cls).flatMap(each -> Stream.of(each.getDeclaredMethods())).anyMatch(
            other -> other.getName().equals(method.getName()) && visible(other.getModifiers()) && !other.isSynthetic()
                && other.getReturnType() == method.getReturnType() && Arrays.equals(other.getParameterTypes(), method.getParameterTypes()));
    }

    static String line(String name, Executable member, Type result) {
        int modifiers = member.getModifiers();
        String flags = (Modifier.isStatic(modifiers) ? "s" : "") + (Modifier.isAbstract(modifiers) ? "a" : "") + (member.isVarArgs() ? "v" : "");
        List<Type> parameters = List.of(member.getGenericParameterTypes());
        return String.join("\t", name, flags, variables(member), types(parameters.stream(), " "), type(result));
    }

    static String variables(GenericDeclaration declaration) {
        return Stream.of(declaration.getTypeParameters()).map(variable -> variable.getName()
            + Stream.of(variable.getBounds()).filter(bound -> bound != Object.class).map(bound -> ":" + type(bound)).collect(Collectors.joining())
        ).collect(Collectors.joining(" "));
    }

    static String types(Stream<Type> types, String separator) {
        return types.map(Signatures::type).collect(Collectors.joining(separator));
    }

    static String type(Type type) {
        if (type instanceof GenericArrayType array) return type(array.getGenericComponentType()) + "[]";
        if (type instanceof ParameterizedType generic) {
            String arguments = types(Stream.of(generic.getActualTypeArguments()), ",");
            return type(generic.getRawType()) + (arguments.isEmpty() ? "" : "<" + arguments + ">");
        }
        if (type instanceof WildcardType wildcard) {
            Type bound = wildcard.getLowerBounds().length > 0 ? wildcard.getLowerBounds()[0] : wildcard.getUpperBounds()[0];
            return bound == Object.class ? "?" : type(bound);
        }
        return type.getTypeName().replace("org.apache.hadoop.", "~").replaceFirst("^java\\.lang\\.", "!").replaceFirst("^java\\.", ".");
    }
}
