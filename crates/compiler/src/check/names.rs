//! Scopes: declaring names, and finding them in the program, its classes and the library.

use std::rc::Rc;

use super::state::{
    CONSTRUCTOR, Checker, DESTRUCTOR, Entity, Found, LIBRARY_SCOPE, Routine, Scope,
};
use crate::diagnostic::{Cause, Place, Result, error, error_of, unsupported};
use crate::keywords::{self, Language};
use crate::token::{self, Class, Name, Token};
use crate::tree::{Expr, Node};
use crate::types::{Access, ClassId, Kind, ScopeId, Type};

/// A name with what qualifies it, such as `Stack<int>::push`.
pub struct Path {
    pub name: Name,
    pub place: Place,
    pub class: Option<ClassId>,
    pub is_std: bool,
    pub found: Option<Found>,
    /// The type of `operator int`.
    pub conversion: Option<Type>,
    /// The arguments of `biggest<int>`.
    pub arguments: Vec<Type>,
}

impl Path {
    pub fn ty(&self) -> Option<&Type> {
        if let Entity::Type(ty) = &self.found.as_ref()?.entity { Some(ty) } else { None }
    }
}

/// How many letters must be changed, added, dropped or swapped to make one word the other.
fn distance(a: &[u8], b: &[u8], most: usize) -> Option<usize> {
    let same = a.iter().zip(b).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
    let (a, b) = (&a[same..], &b[same..]);
    if a.is_empty() || b.is_empty() {
        return Some(a.len() + b.len()).filter(|&rest| rest <= most);
    }
    let is_swap = a.len() > 1 && b.len() > 1 && (a[0], a[1]) == (b[1], b[0]);
    let steps = [(1, 1), (1, 0), (0, 1)].into_iter().chain(is_swap.then_some((2, 2)));
    steps.filter_map(|(i, j)| Some(1 + distance(&a[i..], &b[j..], most.checked_sub(1)?)?)).min()
}

impl Checker<'_> {
    pub fn new_scope(&mut self, parent: ScopeId) -> ScopeId {
        self.scopes.push(Scope { parent: Some(parent), ..Scope::default() });
        self.scopes.len() - 1
    }

    pub fn chain(&self) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(self.scope), |&scope| self.scopes[scope].parent)
    }

    /// The scope of the file, or of the library.
    pub fn file_scope(&self) -> ScopeId {
        let is_file = |&scope: &ScopeId| self.scopes[scope].parent.is_none();
        self.chain().find(is_file).unwrap_or(LIBRARY_SCOPE)
    }

    pub fn declare(&mut self, name: Name, entity: Entity) {
        self.scopes[self.scope].names.insert(name, (entity, Access::Public));
    }

    fn load(&mut self, name: &str) -> Result<()> {
        for declaration in self.library.take(name) {
            let start = self.tokens.len();
            let tokens = token::split(declaration, Place::LIBRARY);
            self.tokens.extend(keywords::classify(tokens, Language::LIBRARY));
            self.tokens.push(Token::new(Class::End, "", Place::NOWHERE));
            self.elsewhere(start, LIBRARY_SCOPE, Self::outer_declaration)?;
        }
        Ok(())
    }

    fn in_scope(&self, scope: ScopeId, name: &str) -> Option<Found> {
        let Scope { names, tags, class, .. } = &self.scopes[scope];
        let tag = || {
            Some((Entity::Type(tags.get(name).filter(|_| self.is_cpp)?.clone()), Access::Public))
        };
        let (entity, access) = names.get(name).cloned().or_else(tag)?;
        Some(Found { entity, owner: *class, access })
    }

    pub fn in_library(&mut self, name: &str) -> Result<Option<Found>> {
        self.load(name)?;
        Ok(self.in_scope(LIBRARY_SCOPE, name))
    }

    pub fn member(&self, class: ClassId, name: &str) -> Option<Found> {
        let own = self.in_scope(self.classes[class].scope, name);
        if own.is_some() || [CONSTRUCTOR, DESTRUCTOR, "operator="].contains(&name) {
            return own;
        }
        let inherited =
            self.types.layouts[class].bases.iter().filter_map(|base| self.member(base.class, name));
        // In a diamond, a member hides that of its own base on the other side too.
        inherited.reduce(|first, second| match (first.owner, second.owner) {
            (Some(a), Some(b)) if a != b && self.types.path(b, a).is_some() => second,
            _ => first,
        })
    }

    pub fn methods(&self, class: ClassId, name: &str) -> Vec<Rc<Routine>> {
        match self.member(class, name) {
            Some(Found { entity: Entity::Functions(routines), .. }) => routines,
            _ => Vec::new(),
        }
    }

    /// The program's own names come first, so no name of the library is ever in its way.
    pub fn look_up(&mut self, name: &str) -> Result<Option<Found>> {
        let own = self.chain().filter(|&scope| scope != LIBRARY_SCOPE).find_map(|scope| match self
            .scopes[scope]
            .class
        {
            Some(class) => self.member(class, name),
            None => self.in_scope(scope, name),
        });
        if own.is_some() || (!self.is_cpp && self.own_functions.contains(name)) {
            return Ok(own);
        }
        self.in_library(name)
    }

    pub fn look_up_tag(&mut self, name: &str) -> Result<Option<Type>> {
        let own = self.chain().find_map(|scope| self.scopes[scope].tags.get(name));
        if own.is_some() || (self.own_tags.contains(name) && !self.is_in_library()) {
            return Ok(own.cloned());
        }
        self.load(name)?;
        Ok(self.scopes[LIBRARY_SCOPE].tags.get(name).cloned())
    }

    /// The functions of this name outside classes: the program's, then the library's.
    pub fn free_functions(&mut self, name: &str) -> Result<Vec<Rc<Routine>>> {
        let scopes = self
            .chain()
            .filter(|&scope| scope != LIBRARY_SCOPE && self.scopes[scope].class.is_none());
        let mut found: Vec<_> = scopes.filter_map(|scope| self.in_scope(scope, name)).collect();
        // A template of the library sees the operators of the file that uses it.
        if self.is_in_library() && name.starts_with("operator") {
            let files = (1..self.scopes.len()).filter(|&scope| self.scopes[scope].parent.is_none());
            found.extend(files.filter_map(|scope| self.in_scope(scope, name)));
        }
        found.extend(self.in_library(name)?);
        let routines =
            |found: Found| if let Entity::Functions(own) = found.entity { own } else { Vec::new() };
        Ok(found.into_iter().flat_map(routines).collect())
    }

    pub fn starts_path(&self) -> bool {
        self.is_word() || self.keyword() == "operator" || (self.is_cpp && self.is("::"))
    }

    pub fn path(&mut self) -> Result<Path> {
        let (mut class, mut is_std) = (None, false);
        let mut enumeration: Option<Name> = None;
        let is_global = self.eat("::");
        loop {
            // `std` is also what many students call their class of students.
            if self.is_cpp
                && self.is("std")
                && self.ahead(1) == "::"
                && (self.is_in_library() || !self.own_tags.contains("std"))
            {
                self.go_to(self.cursor.at + 2);
                is_std = true;
            }
            let place = self.place();
            let (mut name, conversion) = self.last_name()?;
            if class.is_some_and(|class: ClassId| self.classes[class].name == name) {
                name = CONSTRUCTOR.into();
            }
            if let Some(enumeration) = enumeration.take() {
                let scoped = format!("{enumeration}::{name}");
                let found = match class {
                    Some(class) => self.member(class, &scoped),
                    None => self.look_up(&scoped)?,
                };
                if found.is_some() {
                    name = scoped.into();
                }
            }
            let mut found = match class {
                Some(class) => self.member(class, &name),
                None if is_std => self.in_library(&name)?,
                None if is_global => self.within(self.file_scope(), |own| own.look_up(&name))?,
                None => self.look_up(&name)?,
            };
            let arguments = self.apply_template_arguments(&mut found)?;
            let path = Path { name, place, class, is_std, found, conversion, arguments };
            if !self.is_cpp || !self.is("::") || self.ahead(1) == "*" {
                return Ok(path);
            }
            class = match (path.ty().map(|ty| &*ty.kind), &path.found) {
                (Some(Kind::Class(class)), _) => Some(*class),
                (Some(Kind::Enum(own)), _) => {
                    enumeration = Some(own.clone());
                    class
                }
                (_, Some(Found { entity: Entity::Namespace, .. })) => class,
                (Some(Kind::Parameter(_) | Kind::Instance(..)), _) => {
                    return unsupported(place, "typename");
                }
                (_, None) => return self.undeclared(&path),
                _ => return Ok(path),
            };
            self.advance();
        }
    }

    /// A plain name, a destructor's or an operator's.
    pub fn last_name(&mut self) -> Result<(Name, Option<Type>)> {
        if self.eat("~") {
            self.word()?;
            return Ok((DESTRUCTOR.into(), None));
        }
        if !self.eat("operator") {
            return Ok((self.word()?, None));
        }
        if self.token().class != Class::Sign && !self.is("new") && !self.is("delete") {
            let mut ty = self.specifiers()?.ty;
            while self.eat("*") {
                ty = ty.pointer();
            }
            if self.eat("&") {
                ty = Kind::Reference(ty).into();
            }
            return Ok((format!("operator {}", self.types.name(&ty)).into(), Some(ty)));
        }
        let mut name = format!("operator{}", self.advance());
        if name.ends_with(['(', '[']) {
            name += &self.advance();
        } else if self.eat("[") {
            name += "[";
            name += &self.advance();
        }
        Ok((name.into(), None))
    }

    pub fn undeclared<T>(&self, path: &Path) -> Result<T> {
        const BEYOND: &str = "map set list deque array unordered_map unordered_set multiset multimap \
            priority_queue tuple thread chrono function unique_ptr shared_ptr bitset complex mt19937 \
            random_device numeric_limits exception runtime_error static_assert this_thread \
            find_if count_if remove_if unique rotate stable_sort partial_sort next_permutation shuffle \
            random_shuffle iota merge set_union set_intersection back_inserter ostream_iterator \
            binary_function make_shared make_unique initializer_list tie";
        let name = &path.name;
        if !self.types.is_turbo
            && (path.is_std || (self.is_cpp && BEYOND.split(' ').any(|own| own == &**name)))
        {
            return unsupported(path.place, &format!("std::{name}"));
        }
        if let Some(class) = path.class {
            return self.no_member(class, name, path.place);
        }
        let own =
            self.chain().flat_map(|scope| self.scopes[scope].names.keys()).map(|name| &**name);
        let known = own.chain(self.library.names()).filter(|known| !known.starts_with("__"));
        let most = (name.len() / 4).min(2);
        let near = known
            .filter_map(|known| Some((distance(name.as_bytes(), known.as_bytes(), most)?, known)));
        error_of(
            Cause::Undeclared,
            path.place,
            match near.min() {
                _ if self.own_functions.contains(name) => text!(
                    "`{name}` is not declared yet; put its prototype above this line",
                    "`{name}` 还没有声明；请在这一行之前写出它的函数原型"
                ),
                Some((_, near)) if near != &**name => {
                    text!(
                        "`{name}` is not declared; did you mean `{near}`?",
                        "`{name}` 没有声明；是不是想写 `{near}`？"
                    )
                }
                _ => text!("`{name}` is not declared", "`{name}` 没有声明"),
            },
        )
    }

    pub fn no_member<T>(&self, class: ClassId, name: &str, place: Place) -> Result<T> {
        let owner = &self.types.layouts[class].name;
        if self.is_library_class(class) && !self.types.is_turbo {
            return unsupported(place, &format!("{owner}::{name}"));
        }
        error(place, text!("`{owner}` has no member `{name}`", "`{owner}` 没有成员 `{name}`"))
    }

    pub fn is_library_class(&self, class: ClassId) -> bool {
        let chain = std::iter::successors(Some(self.classes[class].scope), |&scope| {
            self.scopes[scope].parent
        });
        chain.last() == Some(LIBRARY_SCOPE)
    }

    /// A static variable's initialiser and a local class's members see the variables of the function
    /// around them, but do not run within it.
    pub fn reachable(&self, value: Expr, name: &str, place: Place) -> Result<Expr> {
        let mut root = &value;
        while let Node::Known(_, inner) | Node::Deref(inner) | Node::Field(inner, _) = &root.node {
            root = inner;
        }
        let Node::Local(id) = root.node else { return Ok(value) };
        let is_own = self
            .context
            .body
            .locals
            .get(id)
            .is_some_and(|local| Rc::ptr_eq(&local.ty.kind, &root.ty.kind));
        match value.whole() {
            _ if is_own => Ok(value),
            Some(number) => Ok(Node::Whole(number).typed(value.ty)),
            None => error(
                place,
                text!(
                    "`{name}` is a function's own variable, so it cannot be used here",
                    "`{name}` 是函数的局部变量，不能在这里使用"
                ),
            ),
        }
    }

    pub fn check_access(
        &self,
        owner: Option<ClassId>,
        access: Access,
        name: &str,
        place: Place,
    ) -> Result<()> {
        let Some(owner) = owner.filter(|_| access != Access::Public && !place.is_in_library())
        else {
            return Ok(());
        };
        let classes: Vec<_> = self.chain().filter_map(|scope| self.scopes[scope].class).collect();
        let is_inside = |class: ClassId| {
            let friends = &self.classes[class].friends;
            classes.iter().any(|&own| own == class || friends.contains(&self.classes[own].name))
                || self.context.routine.as_ref().is_some_and(|own| friends.contains(&own.name))
        };
        let is_heir = |class| is_inside(class) && self.types.path(class, owner).is_some();
        if is_inside(owner) || (access == Access::Protected && (0..self.classes.len()).any(is_heir))
        {
            return Ok(());
        }
        let owner = &self.types.layouts[owner].name;
        let name = if name == CONSTRUCTOR { owner } else { name };
        error(
            place,
            text!(
                "`{name}` is not public in `{owner}`, so it cannot be used here",
                "`{name}` 在 `{owner}` 中不是 public 的，不能在这里使用"
            ),
        )
    }
}
