// Standard decorators: the state of one evaluation of a class. Compiled code calls the methods that this returns.
"use strict";

({
  beginDecoration(constructor) {
    const parent = $objectGetPrototypeOf(constructor)?.[$metadataKey()];
    const metadata = { __proto__: parent ?? null };
    const members = [];
    const membersById = { __proto__: null };
    // What `addInitializer` has added, under these names or under the id of a field or an accessor.
    const added = { __proto__: null, instance: [], static: [], class: [] };

    const checked = (value, what) => {
      if (value !== undefined && typeof value !== "function") $decoratorError(`${what} must be a function or undefined`);
      return value;
    };

    /** Call the decorators, last first. `step` gets each as a function of the value to decorate. */
    const eachDecorator = (decorators, makeContext, initializers, step) => {
      for (let index = decorators.length - 2; index >= 0; index -= 2) {
        const decorator = decorators[index];
        if (typeof decorator !== "function") $decoratorError("A decorator must be a function");
        let isDone = false;
        const addInitializer = (initializer) => {
          if (isDone) $decoratorError("addInitializer cannot be called after the decorator has returned");
          if (typeof initializer !== "function") $decoratorError("An initializer must be a function");
          initializers[initializers.length] = initializer;
        };
        const context = { ...makeContext(), metadata, addInitializer };
        step((value) => $call(decorator, decorators[index + 1], value, context));
        isDone = true;
      }
    };

    const accessTo = ({ kind, name, own }) => {
      const access = { has: own ? own[0] : (object) => name in object };
      if (kind !== "setter") access.get = own ? own[1] : (object) => object[name];
      if (kind !== "getter" && kind !== "method") access.set = own ? own[2] : (object, to) => void (object[name] = to);
      return access;
    };

    const decorateAccessor = (member, decorate) => {
      const { get, set } = member.descriptor;
      const result = decorate({ get, set });
      if (result === undefined) return undefined;
      if (typeof result !== "object" || result === null) {
        $decoratorError("The result of an accessor's decorator must be an object or undefined");
      }
      member.descriptor.get = checked(result.get, "An accessor's get") ?? get;
      member.descriptor.set = checked(result.set, "An accessor's set") ?? set;
      return checked(result.init, "An accessor's init");
    };

    const decorateMember = (member) => {
      const { id, kind, name, isStatic, own } = member;
      const role = kind === "method" ? "value" : kind === "setter" ? "set" : "get";
      const holder = isStatic ? constructor : constructor.prototype;
      if (own) member.descriptor = { set: own[4], [role]: own[3] };
      else if (kind !== "field") member.descriptor = $objectGetOwnPropertyDescriptor(holder, name);
      const hasValue = kind === "field" || kind === "accessor";
      const initializers = hasValue ? (added[id] = []) : added[isStatic ? "static" : "instance"];
      const makeContext = () => ({ kind, name, static: isStatic, private: !!own, access: accessTo(member) });
      eachDecorator(member.decorators, makeContext, initializers, (decorate) => {
        if (kind === "accessor") return void (member.inits[member.inits.length] = decorateAccessor(member, decorate));
        const result = checked(decorate(member.descriptor?.[role]), `The result of a ${kind}'s decorator`);
        if (kind === "field") member.inits[member.inits.length] = result;
        else if (result) member.descriptor[role] = result;
      });
      if (!own && kind !== "field") $objectDefineProperty(holder, name, member.descriptor);
    };

    return {
      /** For a private member, `own` holds its has, get and set, and then its method, getter or setter. */
      add(id, kind, key, isStatic, decorators, own) {
        const name = typeof key === "symbol" ? key : `${key}`;
        members[members.length] = membersById[id] = { id, kind, name, isStatic, decorators, own, inits: [] };
      },

      /** Static members go before those of instances, and fields after all others. Returns the final class. */
      apply(decorators) {
        for (let turn = 0; turn < 4; turn++) {
          for (let index = 0; index < members.length; index++) {
            const member = members[index];
            if (turn === (member.kind === "field" ? 2 : 0) + (member.isStatic ? 0 : 1)) decorateMember(member);
          }
        }
        const name = typeof constructor.name === "string" ? constructor.name : undefined;
        let result = constructor;
        eachDecorator(decorators, () => ({ kind: "class", name }), added.class, (decorate) => {
          result = checked(decorate(result), "The result of a class's decorator") ?? result;
        });
        const descriptor = { value: metadata, writable: true, enumerable: true, configurable: true };
        return $objectDefineProperty(result, $metadataKey(), descriptor);
      },

      initialValue(id, object, value) {
        const { inits } = membersById[id];
        for (let index = inits.length - 1; index >= 0; index--) {
          if (inits[index]) value = $call(inits[index], object, value);
        }
        return value;
      },

      runInitializers(id, object) {
        for (let index = 0; index < added[id].length; index++) $call(added[id][index], object);
      },

      /** Read or write a decorated private method or accessor. */
      forward(id, role, object, value) {
        const { descriptor } = membersById[id];
        if (role === "method") return descriptor.value;
        return role === "get" ? $call(descriptor.get, object) : $call(descriptor.set, object, value);
      },
    };
  },
});
