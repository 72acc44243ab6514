//! Variables that live as long as the program: finding the one that is meant, and starting it.

use fangkuai_cpu::{Value, encode};

use super::declarators::{Declarator, Specifiers};
use super::state::{Checker, Context, Entity, Found};
use crate::diagnostic::{Place, Result};
use crate::token::Name;
use crate::tree::{Expr, Function, Global, GlobalId, Node, Statement};
use crate::types::{Type, Whole};

impl Checker<'_> {
    /// A variable without a name, such as a string's.
    pub fn hidden_global(&mut self, ty: Type, data: Vec<u8>) -> Expr {
        let id = self.new_global("".into(), &ty, Place::NOWHERE);
        (self.globals[id].data, self.globals[id].is_defined) = (data, true);
        Node::Global(id).typed(ty)
    }

    fn new_global(&mut self, name: Name, ty: &Type, place: Place) -> GlobalId {
        let (ty, data) = (ty.clone(), Vec::new());
        self.globals.push(Global {
            name,
            ty,
            data,
            is_defined: false,
            is_initialized: false,
            place,
            owner: None,
        });
        self.globals.len() - 1
    }

    /// The variable of this name in all files.
    pub fn shared_global(&mut self, name: String, ty: &Type, place: Place) -> GlobalId {
        let key = if place.is_in_library() { format!("library {name}") } else { name.clone() };
        if let Some(&id) = self.shared_globals.get(&key) {
            return id;
        }
        let id = self.new_global(name.into(), ty, place);
        self.shared_globals.insert(key, id);
        id
    }

    /// The variable that a declaration means, which an earlier one may have made.
    fn global_for(
        &mut self,
        specifiers: &Specifiers,
        declarator: &Declarator,
        is_local: bool,
    ) -> GlobalId {
        let Declarator { name, place, ty, class, .. } = declarator;
        let class = class.or(self.scopes[self.scope].class);
        let earlier = self.scopes[self.file_scope()].names.get(name);
        if let Some(class) = class {
            return self.shared_global(
                format!("{}::{name}", self.types.layouts[class].name),
                ty,
                *place,
            );
        }
        match earlier {
            _ if is_local && specifiers.is_static => self.new_global(name.clone(), ty, *place),
            Some((Entity::Value(Expr { node: Node::Global(id), .. }), _)) => *id,
            _ if specifiers.is_static
                || (self.is_cpp && ty.is_const && ty.is_whole() && !specifiers.is_extern) =>
            {
                self.new_global(name.clone(), ty, *place)
            }
            _ => self.shared_global(name.to_string(), ty, *place),
        }
    }

    /// A global, a static member, or a static variable of a function.
    pub fn static_variable(
        &mut self,
        specifiers: &Specifiers,
        declarator: Declarator,
        is_local: bool,
    ) -> Result<()> {
        let has_initializer = matches!(self.text(), "=" | "(" | "{");
        let is_member = self.scopes[self.scope].class.is_some();
        let Declarator { name, place, .. } = &declarator;
        let (name, place) = (name.clone(), *place);
        let is_elsewhere = (specifiers.is_extern || is_member) && !has_initializer;
        if is_elsewhere
            && !is_member
            && (name.starts_with('_') || ["errno", "directvideo"].contains(&&*name))
            && let Some(Found { entity: Entity::Value(_), .. }) = self.in_library(&name)?
        {
            return Ok(());
        }
        if !is_elsewhere {
            self.claim_name(&name, place)?;
        }
        let id = self.global_for(specifiers, &declarator, is_local);
        if self.types.size(&declarator.ty) >= self.types.size(&self.globals[id].ty) {
            self.globals[id].ty = declarator.ty.clone();
        }
        let is_shorter = declarator.ty.array().is_some() && self.globals[id].ty.array().is_some();
        let ty = if is_shorter { self.globals[id].ty.clone() } else { declarator.ty.clone() };
        if declarator.class.is_none() {
            self.declare(
                name.clone(),
                Entity::Value(Node::Global(id).typed(ty.clone()).through_reference()),
            );
        }
        self.globals[id].is_defined |= is_member || !is_elsewhere;
        if is_elsewhere {
            return Ok(());
        }
        self.globals[id].place = place;
        self.globals[id].owner =
            self.context.routine.as_ref().filter(|_| is_local).map(|routine| routine.id);
        if is_local && self.is_cpp {
            return self.initialize_once(id, &declarator, &ty);
        }
        let outer = std::mem::take(&mut self.context);
        let steps =
            self.within(declarator.scope, |own| own.initialize_global(id, &declarator, &ty));
        let result = steps.map(|steps| self.add_starter(steps, place));
        self.context = outer;
        result
    }

    fn add_starter(&mut self, steps: Vec<Expr>, place: Place) {
        if steps.is_empty() {
            return;
        }
        self.emit(Statement::Line(place));
        self.emit_effect(Expr::sequence(steps));
        let Context { body, .. } = std::mem::take(&mut self.context);
        let is_library = place.is_in_library();
        self.starters[usize::from(self.is_cpp && !is_library)].push(self.functions.len());
        self.functions.push(Function {
            body: Some(body),
            is_library,
            first_use: Some(place),
            ..Function::default()
        });
    }

    fn initialize_once(&mut self, id: GlobalId, declarator: &Declarator, ty: &Type) -> Result<()> {
        let mut steps = self.initialize_global(id, declarator, ty)?;
        if !steps.is_empty() {
            let is_done = self.hidden_global(Whole::Char.into(), Vec::new());
            steps.push(is_done.clone().assign(Expr::int(1)));
            self.emit(Statement::Line(declarator.place));
            self.emit_effect(
                Node::Or(is_done.into(), Expr::sequence(steps).into()).typed(Type::int()),
            );
        }
        Ok(())
    }

    /// Writes the constant parts of an initialiser into the variable, and returns the other steps.
    fn initialize_global(
        &mut self,
        id: GlobalId,
        declarator: &Declarator,
        ty: &Type,
    ) -> Result<Vec<Expr>> {
        let (name, place) = (&declarator.name, declarator.place);
        let initializer = self.initializer()?;
        let ty = self.completed(ty, &initializer);
        self.check_storable(&ty, name, place)?;
        if self.types.size(&ty) >= self.types.size(&self.globals[id].ty) {
            self.globals[id].ty = ty.clone();
        }
        let object = Node::Global(id).typed(ty.clone());
        if declarator.class.is_none() {
            let known = self.known(&object, &initializer);
            self.declare(name.clone(), Entity::Value(known.through_reference()));
        }
        // A header's variable is defined by each file that includes it.
        if self.globals[id].is_initialized {
            return Ok(Vec::new());
        }
        self.globals[id].is_initialized = initializer.is_some() || !self.is_plain(&ty);
        let mut steps = Vec::new();
        self.initialize(object.clone(), initializer, place, &mut steps)?;
        steps.retain(|step| !self.write_data(id, step));
        if let Some(cleanup) = self.destroy_later(object, place)? {
            steps.push(cleanup);
        }
        Ok(steps)
    }

    /// Returns whether the step needs no code, since its effect is now in the variable's bytes.
    fn write_data(&mut self, id: GlobalId, step: &Expr) -> bool {
        let (target, value) = match &step.node {
            Node::Zero(_) => return true,
            Node::Assign(target, value) => (target, value),
            _ => return false,
        };
        let offset = match &target.node {
            Node::Global(own) if *own == id => 0,
            Node::Field(object, offset) if matches!(object.node, Node::Global(own) if own == id) => {
                *offset as usize
            }
            _ => return false,
        };
        let mut bytes = vec![0; self.types.size(&target.ty) as usize];
        let kind = self.types.scalar(&target.ty);
        match value.node {
            Node::Whole(whole) => _ = encode(kind, Value(whole), &mut bytes),
            Node::Float(float) => _ = encode(kind, float.into(), &mut bytes),
            Node::Global(text) if target.ty.array().is_some() => bytes
                .copy_from_slice(&self.globals[text].data[..self.types.size(&target.ty) as usize]),
            _ => return false,
        }
        let data = &mut self.globals[id].data;
        data.resize(data.len().max(offset + bytes.len()), 0);
        data[offset..][..bytes.len()].copy_from_slice(&bytes);
        true
    }
}
