# make install, make uninstall             honour PREFIX and DESTDIR
# make dist, make windows-dist, make deb   the source tarball, the Windows zip and the Debian package
# make deb-test                            installs that package in a fresh Debian root; needs root
# make release-test                        uses each form of a release as a newcomer would
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DATADIR ?= $(PREFIX)/share/xmesh
COMPLETIONDIR ?= $(PREFIX)/share/bash-completion/completions

# Windows looks for a DLL beside the program, or on PATH.
SHAREDDIR = $(if $(WINDOWS),$(BINDIR),$(LIBDIR))
SHARED_LINKS = $(if $(WINDOWS),,$(SONAME) libxmesh.so)
CMAKE_FILES := $(BUILD)/xmeshConfig.cmake $(BUILD)/xmeshConfigVersion.cmake
FILLED_IN := $(BUILD)/xmesh.pc $(CMAKE_FILES)

# $(call each_installed,ACTION) calls ACTION with a mode, files and their folder.
define each_installed
$(call $1,755,$(PROGRAMS),$(BINDIR))
$(call $1,755,$(SHARED_LIBRARY),$(SHAREDDIR))
$(call $1,644,$(BUILD)/libxmesh.a $(IMPORT_LIBRARY),$(LIBDIR))
$(call $1,644,$(BUILD)/xmesh.pc,$(LIBDIR)/pkgconfig)
$(call $1,644,$(CMAKE_FILES),$(LIBDIR)/cmake/xmesh)
$(call $1,644,include/xmesh.h,$(INCLUDEDIR))
$(call $1,644,$(wildcard effects/*.fx),$(DATADIR)/effects)
$(call $1,644,$(wildcard man/*.1),$(MANDIR)/man1)
$(call $1,644,$(wildcard man/*.3),$(MANDIR)/man3)
$(call $1,644,completions/xmesh.bash,$(COMPLETIONDIR))
endef
copy_in = install -d "$(DESTDIR)$3" && install -m $1 $2 "$(DESTDIR)$3"
take_out = rm -f $(foreach file,$(notdir $2),"$(DESTDIR)$3/$(file)")

.PHONY: install uninstall dist windows-dist deb deb-test release-test always
install: all $(FILLED_IN)
	$(call each_installed,copy_in)
	for link in $(SHARED_LINKS); do ln -sf $(notdir $(SHARED_LIBRARY)) "$(DESTDIR)$(LIBDIR)/$$link"; done

uninstall:
	$(call each_installed,take_out)
	$(call take_out,,$(SHARED_LINKS),$(LIBDIR))

# Outside the system's own folders, a program must be told where the shared library is.
RUN_PATH = -Wl,-rpath,"$${libdir}"
from_libdir = $(shell realpath -ms --relative-to="$(LIBDIR)" "$1")

# These are made anew each time, as PREFIX may change.
$(FILLED_IN): $(BUILD)/%: packaging/%.in always
	@mkdir -p $(@D) && rm -f $@
	@sed -e 's|@VERSION@|$(VERSION)|; s|@INTERFACE@|$(INTERFACE)|; s|@LIBS@|$(strip $(LIBS))|' \
	    -e 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@RUN_PATH@|$(if $(WINDOWS)$(filter /usr/lib%,$(LIBDIR)),,$(RUN_PATH))|' \
	    -e 's|@LIB_TO_INCLUDE@|$(call from_libdir,$(INCLUDEDIR))|' \
	    -e 's|@LIB_TO_SHARED@|$(call from_libdir,$(SHAREDDIR)/$(notdir $(SHARED_LIBRARY)))|' $< >$@

RELEASE := xmesh-$(VERSION)
DISTRIBUTED := .ci .clang-format .clang-tidy .gitattributes .gitignore LICENSE Makefile README.md \
               bench completions docs effects examples include man mk packaging scripts src \
               testdata tests

dist:
	@mkdir -p build
	tar --sort=name --owner=0 --group=0 --numeric-owner --transform='s,^,$(RELEASE)/,S' \
	    -czf build/$(RELEASE).tar.gz $(DISTRIBUTED)

WINDOWS_TREE = $(CURDIR)/build/$(RELEASE)-windows-x64
windows-dist: windows
	rm -rf "$(WINDOWS_TREE)"
	$(MAKE) $(CROSS) install PREFIX="$(WINDOWS_TREE)" BINDIR="$(WINDOWS_TREE)" DATADIR="$(WINDOWS_TREE)"
	scripts/windows-zip $(RELEASE)-windows-x64 $(WINDOWS_DEPS)/licenses

deb: all
	rm -rf build/deb
	$(MAKE) install DESTDIR="$(CURDIR)/build/deb" PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	scripts/make-deb $(VERSION) build/deb

deb-test: deb
	@tests/release/fresh-root build/xmesh_$(VERSION)_*.deb

release-test: dist windows-dist deb
	@tests/release/run $(RELEASE)
