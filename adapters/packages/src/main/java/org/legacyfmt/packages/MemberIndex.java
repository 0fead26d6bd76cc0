package org.legacyfmt.packages;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.legacyfmt.packages.storage.ZipMember;

/** Finds the member that a connection names. The name is only ever compared, and never opened as a path. */
final class MemberIndex {
    private static final CharMatcher NOT_ASCII = CharMatcher.ascii().negate();

    private final Map<String, ZipMember> byName = new HashMap<>();
    private final ListMultimap<String, ZipMember> byOutline = ArrayListMultimap.create();

    MemberIndex(List<ZipMember> members) {
        for (ZipMember member : members) {
            byName.putIfAbsent(member.name(), member);
            byOutline.put(outline(member.name()), member);
        }
    }

    /** The file is relative to the definition, which lies in a folder if the package was unzipped and zipped again. */
    Optional<ZipMember> exactly(ZipMember definition, String file) {
        return Optional.ofNullable(byName.get(resolve(definition, file)));
    }

    /** The one member, if there is one, whose name differs only in letter case and in what is not ASCII. */
    Optional<ZipMember> roughly(ZipMember definition, String file) {
        List<ZipMember> fits = byOutline.get(outline(resolve(definition, file)));
        return fits.size() == 1 ? Optional.of(fits.get(0)) : Optional.empty();
    }

    private static String resolve(ZipMember definition, String file) {
        String name = ZipMember.normalise(file);
        return definition.folder() + (name.startsWith("./") ? name.substring(2) : name);
    }

    /** A zip from Windows does not say which code page its names are in. */
    private static String outline(String name) {
        return Ascii.toLowerCase(NOT_ASCII.collapseFrom(name, '?'));
    }
}
